"""Reads a roster's file into its members, or reports everything that is wrong with it."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from chessdada.club.roster import columns
from chessdada.files import encodings, sheets
from chessdada.files.sheets import normalize, quoted
from chessdada.players import accounts
from chessdada.players.bands import FLOOR, MAX_TYPED
from chessdada.refusal import BadMessage, Code, Refusal
from ratings.corrections import MAX_EARLIER_GAMES

Value = TypeVar("Value")

MAX_MEMBERS = 300  # Moves wait while they are written.
BLANKS = ("", "-", "–", "—", "?", "n/a", "#n/a", "na", "none", "null", "nan", "unrated", "unr")
TOTALS = ("total", "totals", "subtotal", "sum", "average", "count")


@dataclass(frozen=True)
class Member:
    """A player as one line of a roster gives them."""

    line: int
    name: str
    email: str = ""
    rating: int | None = None
    games: int = 0


@dataclass(frozen=True)
class Roster:
    """The members that a file lists, and what its preview says about how it was read."""

    members: list[Member]
    notes: list[str]  # on whatever in the file was not read
    encoding: str  # as people know it, such as Windows-1250


class BadLines(BadMessage):
    """Refuses a roster, with a line of the message for each fault."""

    def __init__(self, faults: list[str]) -> None:
        super().__init__("\n".join(faults))


def read(saved: bytes) -> Roster:
    """Read a roster, or raise a `Refusal` whose message has a line for each fault."""
    encoding = encodings.detect(saved, encodings.EUROPEAN)
    rows = sheets.rows(sheets.decode_as(saved, encoding))
    if not rows:
        raise BadMessage("The file is empty.")
    layout = columns.find(rows)
    members: dict[str, Member] = {}
    notes, faults = list(layout.notes), list[str]()
    for row in rows[rows.index(layout.header) + 1 :] if layout.header else rows:
        if layout.is_header(row):
            notes.append(f"Line {row.line} repeats the header, and is not imported.")
            continue
        member, causes = _member(row, layout)
        first = members.setdefault(member.name.lower(), member)
        if member.name and first is not member:
            causes.append(f"{quoted(member.name)} is on line {first.line} too. Names must differ.")
        faults += [f"Line {row.line}: {cause}" for cause in causes]
    if len(members) > MAX_MEMBERS:
        message = f"A roster holds at most {MAX_MEMBERS} players, not {len(members)}. Split it."
        raise Refusal(Code.TOO_LARGE, message)
    if faults:
        raise BadLines(faults)
    if not members:
        raise BadMessage("The file has a header, but no players below it.")
    return Roster(list(members.values()), notes, encodings.EUROPEAN[encoding])


def _member(row: sheets.Row, layout: columns.Columns) -> tuple[Member, list[str]]:
    """Return as much of a member as can be read, and the reasons why the rest cannot."""
    if len(row.cells) > layout.width:
        cause = f"{quoted(row.cells[-1])} has no heading above it."
        return Member(row.line, ""), [f"{cause} Add one, or look for a stray comma, as in 1,500."]
    causes = []

    def take(column: str, parse: Callable[[str], Value], default: Value) -> Value:
        cell = row.cell(layout.places.get(column))
        try:
            return default if column != "name" and cell.lower() in BLANKS else parse(cell)
        except Refusal as refusal:
            causes.append(refusal.message)
            return default

    member = Member(
        row.line,
        take("name", _name, ""),
        take("email", _email, ""),
        take("rating", _rating, None),
        take("games", _games, 0),
    )
    if member.games and member.rating is None and not causes:
        causes.append("There are earlier games, but no rating to go with them.")
    return member, causes


def _name(cell: str) -> str:
    if not cell:
        raise BadMessage("The name is missing.")
    if cell.lower() in TOTALS:
        raise BadMessage(f"{quoted(cell)} looks like a total. Remove the line.")
    try:
        accounts.check_name(cell)
    except Refusal as refusal:
        message = f"{quoted(cell)} cannot be a name. {refusal.message}{_suggestion(cell)}"
        raise BadMessage(message) from None
    return cell


def _suggestion(cell: str) -> str:
    """Return a sentence that proposes a valid name like this one, or "" if there is none."""
    unaccented = normalize("NFKD", cell).encode("ascii", "ignore").decode()
    name = "_".join(re.findall(r"[\w-]+", unaccented.replace("'", "")))[:20]
    with suppress(Refusal):
        accounts.check_name(name)
        return f" Try {name}."
    return ""


def _email(cell: str) -> str:
    # Mail programs copy an address as `Ann <ann@example.org>`, and links as `mailto:`.
    bracketed = re.fullmatch(r"[^<>]*<([^<>]+)>", cell)
    email = (bracketed[1] if bracketed else cell).removeprefix("mailto:")
    try:
        accounts.check_email(email)
    except Refusal:
        raise BadMessage(f"{quoted(cell)} is not an email address.") from None
    return email


def _rating(cell: str) -> int:
    """Read a rating, ignoring a `?`. Here the number of games decides what is provisional."""
    return sheets.whole_number(cell.removesuffix("?"), "rating", FLOOR, MAX_TYPED)


def _games(cell: str) -> int:
    return sheets.whole_number(cell, "number of games", 0, MAX_EARLIER_GAMES)
