"""Keeps what people type as text, wherever it is stored or written."""

import csv
import io
import re
from collections.abc import Iterable
from datetime import datetime

# PostgreSQL cannot store NUL, and a lone surrogate is not UTF-8.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def storable(text: str) -> bool:
    return not _UNSTORABLE.search(text)


def csv_line(cells: Iterable[object]) -> str:
    """One CSV row in which no text can run as a spreadsheet formula."""
    line = io.StringIO()
    csv.writer(line).writerow(map(_cell, cells))
    return line.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, str) and value.lstrip(" ").startswith(_STARTS_A_FORMULA):
        return f"'{value}"
    return value.isoformat().replace("+00:00", "Z") if isinstance(value, datetime) else value
