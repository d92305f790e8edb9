"""Provides unrated practice for one player: the computer, puzzles and the analysis board."""
