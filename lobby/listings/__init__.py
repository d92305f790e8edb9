"""Keeps the lobby's and the rooms' lists of players and tables current."""
