"""Holds the open sockets, and routes their messages."""
