"""Measures the health of the whole pool of ratings."""
