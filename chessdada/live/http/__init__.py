"""Queues, limits and runs HTTP requests."""
