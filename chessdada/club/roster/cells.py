"""Reads one cell of a roster. Each reader raises a `Refusal` that quotes the cell."""

import re
from collections.abc import Callable

from chessdada.files import cells, sheets
from chessdada.files.cells import MarkedRating
from chessdada.files.sheets import quoted
from chessdada.players import accounts
from chessdada.players.bands import FLOOR, MAX_TYPED
from chessdada.players.names import full_names
from chessdada.refusal import BadMessage, Refusal
from chessdada.words import gettext, joined
from ratings.corrections import MAX_EARLIER_GAMES


def is_handle(cell: str) -> bool:
    return _passes(accounts.check_name, cell)


def is_plainly_a_handle(cell: str) -> bool:
    """Say whether a cell is a handle that no given name looks like, as `Ben7` and `AdaL` are."""
    return re.search(r"[\d_]|[a-z][A-Z]+$", cell) is not None and is_handle(cell)


def is_rating(cell: str) -> bool:
    return _passes(rating, cell)


def handle(cell: str) -> str:
    try:
        accounts.check_name(cell)
    except Refusal as refusal:
        raise BadMessage(
            joined([gettext("%(cell)s cannot be a username.", cell=quoted(cell)), refusal.message])
        ) from None
    return cell


def full_name(text: str) -> str:
    name = full_names.checked(text)
    if "@" in name:
        raise BadMessage(
            gettext("%(name)s is an email address, where a name belongs.", name=quoted(name))
        )
    if not any(map(str.isalpha, name)):
        raise BadMessage(
            gettext("%(name)s has no letters, so it is not a name.", name=quoted(name))
        )
    if re.fullmatch(r"#[A-Z/]+0?[!?]?", name):
        raise BadMessage(
            gettext("%(name)s is a spreadsheet’s error, where a name belongs.", name=quoted(name))
        )
    return name


def email(cell: str) -> str:
    # Mail programs copy an address as `Ann <ann@example.org>`, and links as `mailto:`.
    bracketed = re.fullmatch(r"[^<>]*<([^<>]+)>", cell)
    address = (bracketed[1] if bracketed else cell).removeprefix("mailto:")
    if not _passes(accounts.check_email, address):
        raise BadMessage(gettext("%(cell)s is not an email address.", cell=quoted(cell)))
    return address


def rating(cell: str) -> MarkedRating | None:
    return None if cells.is_unrated(cell) else cells.rating(cell, FLOOR, MAX_TYPED)


def games(cell: str) -> int:
    return sheets.whole_number(cell, gettext("The number of games"), 0, MAX_EARLIER_GAMES)


def _passes(check: Callable[[str], object], cell: str) -> bool:
    try:
        check(cell)
    except Refusal:
        return False
    return True
