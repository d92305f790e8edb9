"""Runs a site: serving, backups, metrics, housekeeping, the environment and the demo."""
