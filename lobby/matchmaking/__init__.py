"""Pairs the players who wait in a queue."""
