"""What every way in shares (routes, sockets, commands and the admin): refusals, lists, text."""
