"""Runs one serving process: its services, clock, heartbeat and database threads."""
