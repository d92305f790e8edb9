"""Reads one cell of a roster. Each reader raises a `Refusal` that quotes the cell."""

import re
from collections.abc import Callable

from chessdada.files import sheets
from chessdada.files.sheets import quoted
from chessdada.players import accounts, full_names
from chessdada.players.bands import FLOOR, MAX_TYPED
from chessdada.refusal import BadMessage, Refusal
from ratings.corrections import MAX_EARLIER_GAMES

BLANKS = ("", "-", "–", "—", "?", "n/a", "#n/a", "na", "none", "null", "nan", "unrated", "unr")
TOTALS = ("total", "totals", "subtotal", "sum", "average", "count")
SUFFIXES = ("jr", "sr", "jnr", "snr", "ii", "iii", "iv")


def is_blank(cell: str) -> bool:
    return cell.lower() in BLANKS


def is_handle(cell: str) -> bool:
    return _passes(accounts.check_name, cell)


def is_rating(cell: str) -> bool:
    return _passes(rating, cell)


def handle(cell: str) -> str:
    _check_not_a_total(cell)
    try:
        accounts.check_name(cell)
    except Refusal as refusal:
        raise BadMessage(f"{quoted(cell)} cannot be a handle. {refusal.message}") from None
    return cell


def given_and_family(cell: str) -> tuple[str, str]:
    """Split a full name that is written as `Oliver Smith` or as `Smith, Oliver`."""
    family, comma, given = (part.strip() for part in cell.partition(","))
    if comma and given and given.lower().rstrip(".") not in SUFFIXES:
        return given.replace(",", " "), family
    *first, last = family.split() or [""]
    return " ".join(first), f"{last} {given}".strip()


def full_name(text: str) -> str:
    name = full_names.checked(text)
    _check_not_a_total(name)
    if "@" in name:
        raise BadMessage(f"{quoted(name)} is an email address, where a name belongs.")
    if not any(map(str.isalpha, name)):
        raise BadMessage(f"{quoted(name)} has no letters, so it is not a name.")
    return name


def email(cell: str) -> str:
    # Mail programs copy an address as `Ann <ann@example.org>`, and links as `mailto:`.
    bracketed = re.fullmatch(r"[^<>]*<([^<>]+)>", cell)
    address = (bracketed[1] if bracketed else cell).removeprefix("mailto:")
    if not _passes(accounts.check_email, address):
        raise BadMessage(f"{quoted(cell)} is not an email address.")
    return address


def rating(cell: str) -> int | None:
    """Read a rating, where 0 means none. A `?` is ignored: the games say what is provisional."""
    if re.fullmatch(r"0+([.,]0+)?", cell):
        return None
    return sheets.whole_number(cell.removesuffix("?"), "rating", FLOOR, MAX_TYPED)


def games(cell: str) -> int:
    return sheets.whole_number(cell, "number of games", 0, MAX_EARLIER_GAMES)


def _check_not_a_total(cell: str) -> None:
    if cell.lower().rstrip(":") in TOTALS:
        raise BadMessage(f"{quoted(cell)} looks like a total, and not a person.")


def _passes(check: Callable[[str], object], cell: str) -> bool:
    try:
        check(cell)
    except Refusal:
        return False
    return True
