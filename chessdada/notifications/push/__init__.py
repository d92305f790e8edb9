"""Delivers notifications to browsers by Web Push, as RFC 8030, 8291 and 8292 describe it."""
