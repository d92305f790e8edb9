"""Plays live games: decides their commands, enforces deadlines and tells their sockets."""
