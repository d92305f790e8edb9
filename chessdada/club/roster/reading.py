"""Reads a roster's file into its members, or reports everything that is wrong with it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from chessdada.club.faults import BadLines
from chessdada.club.roster import cells, columns, handles
from chessdada.club.roster.columns import Columns, Holds
from chessdada.files import sheets, tables
from chessdada.files.sheets import Row, quoted
from chessdada.files.tables import Table
from chessdada.players import groups
from chessdada.refusal import BadMessage, Code, Refusal

Value = TypeVar("Value")

MAX_MEMBERS = 5000
MAX_OTHER_ROWS = 1000  # titles and repeated headers
_FAMILY_NAME_FIRST = re.compile(r"[^\d@,;|\t]+, [^\d@,;|\t]+")


@dataclass(frozen=True)
class Member:
    """A person as one line of a roster gives them."""

    line: int
    name: str  # their handle, or "" if one is to be proposed
    email: str = ""
    rating: int | None = None
    games: int = 0
    full_name: str = ""
    group: str = ""  # its name
    stem: str = ""  # what a proposed handle starts with


@dataclass(frozen=True)
class Roster:
    members: list[Member]
    notes: list[str]  # on whatever in the file was not read


def table_of(saved: bytes) -> Table:
    """Return a file's rows, or refuse one that has none or far too many."""
    if tables.is_workbook(saved):
        table = tables.read_workbook(saved)
    else:
        text, encoding = tables.decode(saved)
        table = Table(_rows(text), encoding)
    if not table.rows:
        raise BadMessage("The file is empty.")
    if len(table.rows) > MAX_MEMBERS + MAX_OTHER_ROWS:
        raise _too_many(len(table.rows))
    return table


def read(table: Table, layout: Columns | None = None) -> Roster:
    """Read a roster, or raise a `Refusal` whose message has a line for each fault."""
    layout = layout or columns.find(table.rows)
    members: list[Member] = []
    notes, faults, lines = [*table.notes, *layout.notes(table.rows)], list[str](), dict[str, int]()
    for row in layout.below(table.rows):
        if layout.is_header(row):
            notes.append(f"Line {row.line} repeats the header, and is not imported.")
            continue
        reader = _RowReader(row, layout)
        members.append(member := reader.member())
        if member.name and (first := lines.setdefault(member.name.lower(), row.line)) != row.line:
            reader.faults.append(
                f"{quoted(member.name)} is on line {first} too. Handles must differ."
            )
        faults += [f"Line {row.line}: {cause}" for cause in reader.faults]
        notes += [f"Line {row.line}: {note}" for note in reader.notes]
    if len(members) > MAX_MEMBERS:
        raise _too_many(len(members))
    if faults:
        raise BadLines(faults)
    if not members:
        raise BadMessage("The file has a header, but no players below it.")
    return Roster(members, notes)


def _rows(text: str) -> list[Row]:
    """Split text into rows. In a lone column of `Smith, Oliver`, the comma separates nothing."""
    rows = sheets.rows(text)
    with_commas = [line for line in text.splitlines() if "," in line]
    if with_commas and all(_FAMILY_NAME_FIRST.fullmatch(line) for line in with_commas):
        header = columns.find_header(rows[: MAX_MEMBERS + MAX_OTHER_ROWS])
        if header is None or len(header.cells) == 1:
            return sheets.rows(text, "\t")
    return rows


def _too_many(rows: int) -> Refusal:
    message = f"A roster holds at most {MAX_MEMBERS:,} people, not {rows:,}. Split it."
    return Refusal(Code.TOO_LARGE, message)


class _RowReader:
    """Reads as much of a member as it can, and collects the reasons why it cannot read the rest."""

    def __init__(self, row: Row, layout: Columns) -> None:
        self._row, self._layout = row, layout
        self.faults: list[str] = []
        self.notes: list[str] = []

    def member(self) -> Member:
        row = self._row
        if len(row.cells) > len(self._layout.holds):
            cause = f"{quoted(row.cells[-1])} has no heading above it."
            self.faults.append(f"{cause} Add one, or look for a stray comma, as in 1,500.")
            return Member(row.line, "")
        member = self._named()
        # Beside a handle, a group is a detail, and no reason to refuse the file.
        group = self._take(Holds.GROUP, groups.checked_name, "", is_a_detail=bool(member.name))
        member = replace(
            member,
            email=self._take(Holds.EMAIL, cells.email, "") or member.email,
            rating=self._take(Holds.RATING, cells.rating, None),
            games=self._take(Holds.GAMES, cells.games, 0),
            group=group,
        )
        if member.games and member.rating is None and not self.faults:
            self.faults.append("There are earlier games, but no rating to go with them.")
        return member

    def _named(self) -> Member:
        """Read the handle and the full name. One of the two must be there."""
        login = self._cell(Holds.HANDLE, Holds.GIVEN_AS_HANDLE)
        given, family = self._cell(Holds.GIVEN, Holds.GIVEN_AS_HANDLE), self._cell(Holds.FAMILY)
        if self._cell(Holds.FULL_NAME) and not (given and family):
            given, family = cells.given_and_family(self._cell(Holds.FULL_NAME))
        written, has_handle = f"{given} {family}".strip(), cells.is_handle(login)
        full_name = self._parse(written, cells.full_name, "", has_handle) if written else ""
        stem = handles.stem(given, family) if full_name else ""
        member = Member(self._row.line, "", full_name=full_name, stem=stem)
        if "@" in login:
            if not written:
                cause = "is an email address, which cannot be a handle. Add a column of names."
                self.faults.append(f"{quoted(login)} {cause}")
            return replace(member, email=self._parse(login, cells.email, ""))
        if has_handle or (login and not written):
            return replace(member, name=self._parse(login, cells.handle, ""))
        if not written:
            rest = " ".join(filter(None, self._row.cells))
            self.faults.append(f"The name is missing from {quoted(rest)}.")
        elif not cells.is_blank(login):
            self.notes.append(f"{quoted(login)} cannot be a handle, so one is proposed.")
        return member

    def _cell(self, *holds: Holds) -> str:
        return self._row.cell(self._layout.place(*holds))

    def _take(
        self, holds: Holds, parse: Callable[[str], Value], default: Value, is_a_detail: bool = False
    ) -> Value:
        cell = self._cell(holds)
        return default if cells.is_blank(cell) else self._parse(cell, parse, default, is_a_detail)

    def _parse(
        self, cell: str, parse: Callable[[str], Value], default: Value, is_a_detail: bool = False
    ) -> Value:
        try:
            return parse(cell)
        except Refusal as refusal:
            if is_a_detail:
                self.notes.append(f"{refusal.message} It is left out.")
            else:
                self.faults.append(refusal.message)
            return default
