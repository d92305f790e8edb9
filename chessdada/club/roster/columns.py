"""Finds a roster's header, and what each of its columns holds."""

import re
from dataclasses import dataclass, field

from chessdada.files.sheets import Row, heading, quoted
from chessdada.players.models import NAME
from chessdada.refusal import BadMessage, Refusal

HEADINGS = {
    "username": "username, user, login, login name, account, account name, nickname, handle",
    "name": "name, full name, player, player name, pupil, pupil name, student, student name, "
    "member, member name",
    "email": "email, mail, email address, mail address",
    "rating": "rating, elo, elo rating, rtg, club rating, current rating, starting rating, "
    "start rating, initial rating, opening rating",
    "games": "games, earlier games, previous games, prior games, games played, played, "
    "rated games, games elsewhere, number of games, no of games, num games, game count, "
    "games count, number of earlier games",
}
_MEANINGS = {
    heading(each) + plural: meaning
    for meaning, headings in HEADINGS.items()
    for each in headings.split(", ")
    for plural in ("", "s")
}


@dataclass(frozen=True)
class Columns:
    """A roster's layout: its header, if it has one, and which column holds what."""

    places: dict[str, int]  # of the name, and of any email, rating and games
    header: Row | None = None
    notes: list[str] = field(default_factory=list)  # on whatever will not be read

    @property
    def width(self) -> int:
        return len(self.header.cells) if self.header else 1

    def is_header(self, row: Row) -> bool:
        """Return whether a row repeats the header, as in lists that were pasted together."""
        return self.header is not None and _meanings(row) == _meanings(self.header)


def find(rows: list[Row]) -> Columns:
    """Find the header among the rows, or raise a `Refusal` if the layout is ambiguous."""
    named = [row for row in rows if {"name", "username"} & set(_meanings(row))]
    if not named:
        return _without_header(rows)
    # A title such as "Players" looks like a header too, but names fewer columns.
    header = max(named, key=lambda row: (sum(map(bool, _meanings(row))), len(row.cells)))
    for row in named if len(header.cells) == 1 else ():
        if row.line > header.line and heading(row.cells[0]) != heading(header.cells[0]):
            cause = f"{quoted(row.cells[0])} could be a player or a header, as line {header.line}"
            raise _refusal(row, f"{cause} reads as a header too. Remove one of them.")
    places = _places(header)
    notes = [_note_on_title(row, header) for row in rows if row.line < header.line]
    below = [row for row in rows if row.line > header.line]
    for place, cell in enumerate(header.cells):
        if place in places.values():
            continue
        if cell:
            notes.append(f"The column {quoted(cell)} is not imported.")
        elif any(row.cell(place) for row in below):
            notes.append(f"Column {place + 1} has no heading, and is not imported.")
    return Columns(places, header, notes)


def _meanings(row: Row) -> list[str | None]:
    """Return the key of `HEADINGS` that each cell stands for, or None for an unknown one."""
    return [_MEANINGS.get(heading(cell)) for cell in row.cells]


def _places(header: Row) -> dict[str, int]:
    """Return the column of each field, refusing a header that has two for the same one."""
    places: dict[str, int] = {}
    for place, meaning in enumerate(_meanings(header)):
        if meaning in places:
            both = f"{quoted(header.cells[places[meaning]])} and {quoted(header.cells[place])}"
            raise _refusal(header, f"{both} could each be the {meaning}. Remove one.")
        if meaning:
            places[meaning] = place
    if "username" in places:  # Beside it, "name" is the real one, which the site does not keep.
        places["name"] = places.pop("username")
    return places


def _note_on_title(row: Row, header: Row) -> str:
    """Return a note that a row above the header is skipped, or refuse it if it may be a player."""
    if len(header.cells) == 1 and re.match(NAME, row.cells[0]):
        cause = f"{quoted(row.cells[0])} could be a player or a title, as line {header.line}"
        raise _refusal(row, f"{cause} reads as a header. Put “name” alone on the first line.")
    return (
        f"Line {row.line} is above the header, and is not imported: {quoted(' '.join(row.cells))}."
    )


def _without_header(rows: list[Row]) -> Columns:
    """Return the layout of a bare list of names, which must have only one column."""
    widest = max(rows, key=lambda row: len(row.cells))
    if len(widest.cells) > 1:
        cause = "There are several columns, but none is headed “name”."
        raise _refusal(widest, f"{cause} Start with a header such as: name,email,rating,games")
    return Columns({"name": 0})


def _refusal(row: Row, cause: str) -> Refusal:
    return BadMessage(f"Line {row.line}: {cause}")
