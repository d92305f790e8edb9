"""Pairing, scoring and standings. Nothing here uses Django, a clock or chance."""
