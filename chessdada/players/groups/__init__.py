"""Keeps the groups, and decides who may see and act on whom."""
