"""Tells which text every database can store."""

import re

# PostgreSQL cannot store NUL, and a lone surrogate is not UTF-8.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def storable(text: str) -> bool:
    """Return whether both SQLite and PostgreSQL can store this text."""
    return not _UNSTORABLE.search(text)
