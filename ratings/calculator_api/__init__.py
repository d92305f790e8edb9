"""Serves the rating calculators over HTTP."""
