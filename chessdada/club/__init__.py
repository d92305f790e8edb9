"""Runs a club: its roster, slips, settings and roles, and suspending and erasing accounts."""
