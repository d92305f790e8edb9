"""Sockets and the process that serves them. Nothing here knows chess."""
