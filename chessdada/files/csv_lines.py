"""Writes CSV in which a spreadsheet cannot take typed text for a formula."""

import csv
import io
from collections.abc import Iterable
from datetime import datetime

BYTE_ORDER_MARK = "\ufeff"  # Excel knows UTF-8 by it.
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def csv_line(cells: Iterable[object]) -> str:
    """Return one CSV row, with an apostrophe before any text that would run as a formula."""
    line = io.StringIO()
    csv.writer(line).writerow(map(_cell, cells))
    return line.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, str) and value.lstrip(" ").startswith(_STARTS_A_FORMULA):
        return f"'{value}"
    return value.isoformat().replace("+00:00", "Z") if isinstance(value, datetime) else value
