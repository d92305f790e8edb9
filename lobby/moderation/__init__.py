"""Blocks, reports, and the wait after repeated aborts."""
