"""Knows who is online, and how many people watch each game."""
