"""Reads dates as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal

from chessdada.files.sheets import quoted
from chessdada.refusal import BadMessage
from chessdada.words import gettext

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

Order = Literal["dmy", "mdy"]
ORDERS: tuple[Order, ...] = ("dmy", "mdy")
LANGUAGES = ["en", "de", "fr", "es", "nl"]

_TIME = re.compile(r"[T ]\s*\d\d?:\d\d.*")
_NUMBERS = r"\d{1,4}(?:[-/ ]|\. ?)\d\d?(?:[-/ ]|\. ?)\d{1,4}"
_ALL_NUMBERS = re.compile(rf"(?:[^\W\d]+\W+)?({_NUMBERS})\W*")  # A day of the week may come first.
_MONTH = r"[^\W\d]{3,10}\.?"
_IN_TEXT = re.compile(
    r"(?<![\w/.-])(?=(\d{1,4}([-/]|\. ?)\d\d?\2\d{2,4}"
    rf"|\d\d?\w{{0,2}}\.?[ -](?:de |of )?{_MONTH}(?:,?[ -](?:de )?\d{{4}})?"
    rf"|{_MONTH} \d\d?(?:st|nd|rd|th)?(?:,? \d{{4}})?)(?![\w/-]))"
)


def read(cell: str, order: Order) -> date:
    """Read a date. `order` matters only if it is all numbers, with the year last."""
    if day := _reading(cell[:60], order):
        return day
    if not cell:
        raise BadMessage(gettext("The date is missing."))
    if re.fullmatch(r"\d{5}([.,]\d+)?", cell):
        raise BadMessage(
            gettext(
                "The date %(cell)s is a spreadsheet’s number for a day. Format the column as "
                "dates.",
                cell=quoted(cell),
            )
        )
    if is_date(cell) and order == "dmy":
        raise BadMessage(
            gettext(
                "The date %(cell)s does not have its day first, as the others do.",
                cell=quoted(cell),
            )
        )
    if is_date(cell):
        raise BadMessage(
            gettext(
                "The date %(cell)s does not have its month first, as the others do.",
                cell=quoted(cell),
            )
        )
    raise BadMessage(
        gettext(
            "The date %(cell)s cannot be read. Write it with its year, as 2025-03-14 or 14 March "
            "2025.",
            cell=quoted(cell),
        )
    )


def is_date(cell: str) -> bool:
    return any(_reading(cell[:60], order) for order in ORDERS)


def within(title: str) -> str | None:
    """Return the date in a title, or None. It is "" if it has several, or no year."""
    spans = [found[1] for found in _IN_TEXT.finditer(title[:200])]
    whole = {
        _reading(span, "dmy") or _reading(span, "mdy"): span for span in spans if is_date(span)
    }
    is_a_range = re.search(r"(?<![\d/.-])\d\d?\.? ?[-–] ?\d\d?\.? ?[^\W\d]{3}", title[:200])
    if len(whole) == 1 and not is_a_range:
        return next(iter(whole.values()))
    return "" if whole or any(is_date(f"{span} 2000") for span in spans) else None


def order_of(cells: Iterable[str]) -> Order | None:
    """Return the order that more of these dates fit, or None if that leaves one in doubt."""
    readings = [[_in_numbers(cell[:60], order) for order in ORDERS] for cell in set(cells)]
    day_first, month_first = (sum(bool(each[place]) for each in readings) for place in (0, 1))
    if day_first == month_first and any(one and other and one != other for one, other in readings):
        return None
    return "dmy" if day_first >= month_first else "mdy"


def in_doubt(cells: Iterable[str]) -> tuple[str, date, date] | None:
    """Return the first date that has two readings, with those."""
    for cell in cells:
        one, other = (_in_numbers(cell[:60], order) for order in ORDERS)
        if one and other and one != other:
            return cell, one, other
    return None


def _reading(cell: str, order: Order) -> date | None:
    return _in_numbers(cell, order) or _in_words(_TIME.sub("", cell))


@lru_cache(maxsize=8192)
def _in_numbers(cell: str, order: Order) -> date | None:
    """Read a date that is all numbers. dateparser would swap them until they fit."""
    text = re.sub(r"\A(\d{4})(\d\d)(\d\d)\Z", r"\1-\2-\3", _TIME.sub("", cell))
    if found := _ALL_NUMBERS.fullmatch(text):
        first, second, last = re.findall(r"\d+", found[1])
        with suppress(ValueError):
            if len(first) == 4:
                return date(int(first), int(second), int(last))
            if len(last) in (2, 4):
                year = int(last) + (len(last) == 2) * (1900 if last > "68" else 2000)
                day, month = (first, second) if order == "dmy" else (second, first)
                return date(year, int(month), int(day))
    return None


@lru_cache(maxsize=8192)
def _in_words(text: str) -> date | None:
    """Read a date that names its month."""
    if len(re.findall(r"\d+", text)) != 2 or not re.search(r"[^\W\d_]{3}", text):
        return None
    found = _parser().get_date_data(text).date_obj
    return found.date() if found else None


@cache
def _parser() -> "DateDataParser":
    from dateparser.date import DateDataParser  # It is slow to load, and few files need it.

    settings = {"DATE_ORDER": "DMY", "STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    return DateDataParser(LANGUAGES, settings=settings, try_previous_locales=False)
