"""Reads dates as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache
from typing import Literal

from chessdada.files.sheets import quoted
from chessdada.refusal import BadMessage

Order = Literal["dmy", "mdy"]
ORDERS: tuple[Order, ...] = ("dmy", "mdy")

_NUMERIC = {"dmy": ("%d %m %Y", "%d %m %y"), "mdy": ("%m %d %Y", "%m %d %y")}
_UNAMBIGUOUS = ("%Y %m %d", "%d %b %Y", "%b %d %Y", "%Y %b %d", "%d %b %y", "%b %d %y")
# A time of day, a day of the week, and the ending of "1st".
_BESIDE_THE_DATE = re.compile(
    r"[t ]\d\d?:\d\d.*|\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b|\bof\b"
)


def read(cell: str, order: Order) -> date:
    """Read a date. `order` matters only if it is all numbers, with the year last."""
    if day := _reading(cell[:60], order):
        return day
    if not cell:
        raise BadMessage("The date is missing.")
    if re.fullmatch(r"\d{5}([.,]\d+)?", cell):
        cause = "is a spreadsheet's number for a day. Format the column as dates"
    elif any(_reading(cell[:60], other) for other in ORDERS):
        cause = f"does not have its {'day' if order == 'dmy' else 'month'} first, as the others do"
    else:
        cause = "cannot be read. Write it with its year, as 2025-03-14 or 14 March 2025"
    raise BadMessage(f"The date {quoted(cell)} {cause}.")


def order_of(cells: Iterable[str]) -> Order | None:
    """Return the order that more of these dates fit, or None if that leaves one in doubt."""
    readings = [[_reading(cell[:60], order) for order in ORDERS] for cell in set(cells)]
    day_first, month_first = (sum(bool(each[place]) for each in readings) for place in (0, 1))
    if day_first == month_first and any(one and other and one != other for one, other in readings):
        return None
    return "dmy" if day_first >= month_first else "mdy"


def in_doubt(cells: Iterable[str]) -> tuple[str, date, date]:
    """Return the first date that has two readings, with those. `order_of` must have given None."""
    readings = ((cell, _reading(cell[:60], "dmy"), _reading(cell[:60], "mdy")) for cell in cells)
    return next(
        (cell, one, other) for cell, one, other in readings if one and other and one != other
    )


@lru_cache(maxsize=4096)
def _reading(cell: str, order: Order) -> date | None:
    text = re.sub(r"\A(\d{4})(\d\d)(\d\d)\Z", r"\1 \2 \3", _BESIDE_THE_DATE.sub("", cell.lower()))
    parts = (part if part.isdigit() else part[:3] for part in re.findall(r"\d+|[^\W\d_]+|\?", text))
    written = " ".join(parts)
    for form in (*_UNAMBIGUOUS, *_NUMERIC[order]):
        with suppress(ValueError):
            return datetime.strptime(written, form).date()  # noqa: DTZ007
    return None
