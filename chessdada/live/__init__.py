"""The serving process: its services, change feed, sockets and request threads."""
