"""Gathers evidence of engine use and of thrown games, for admins. It changes nothing by itself."""
