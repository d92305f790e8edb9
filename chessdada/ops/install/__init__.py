"""Puts a site on the internet from a Debian or Ubuntu server, with systemd and Caddy.

Nothing here may load Django's settings, because that would make a data folder for root.
"""
