"""Tells members who have asked for it that someone is waiting for a game."""
