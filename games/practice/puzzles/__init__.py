"""Composes, imports and picks puzzles."""
