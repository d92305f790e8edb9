"""Reads a roster's records as its members, and reports everything that is wrong with them."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TypeVar

from chessdada.club.roster import cells, handles
from chessdada.files import names
from chessdada.files.cells import is_blank, is_date_or_time
from chessdada.files.headings import Meaning
from chessdada.files.layout import Record
from chessdada.files.problems import Place, Problem
from chessdada.files.sheets import quoted
from chessdada.players.groups import groups
from chessdada.players.names import shown_names
from chessdada.refusal import Refusal
from chessdada.words import gettext, joined

Value = TypeVar("Value")


@dataclass(frozen=True)
class Member:
    """A person as one line of a roster gives them."""

    place: Place
    name: str  # their handle, or "" if one is to be proposed
    email: str = ""
    rating: int | None = None
    games: int = 0
    full_name: str = ""
    group: str = ""  # its name
    stem: str = ""  # what a proposed handle starts with

    @property
    def listed_name(self) -> str:
        return shown_names.listed_name(self.name, self.full_name)


@dataclass
class Roster:
    members: list[Member] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def read(records: list[Record], default_group: str = "", *, uses_titles: bool = True) -> Roster:
    """Read the members. A line without a group gets its title's, or else the default."""
    roster = Roster()
    for record in records:
        titled = record.titled.get(Meaning.GROUP, "") * uses_titles
        reader = _RecordReader(record, titled or default_group)
        member = reader.member()
        roster.members += [member] * (not reader.faults)
        roster.problems += [Problem(cause, record.place) for cause in reader.faults]
        roster.notes += [record.place.before(note) for note in reader.notes]
    firsts = {member.group: member.place for member in reversed(roster.members)}
    roster.notes += [
        place.before(
            gettext(
                "The group %(group)s looks like a date or a time. Spreadsheets make one of a name "
                "such as 5-1. If so, format the column as text, and type the name again.",
                group=quoted(group),
            )
        )
        for group, place in firsts.items()
        if is_date_or_time(group)
    ]
    return roster


class _RecordReader:
    """Reads as much of a member as it can, and collects the reasons why it cannot read the rest."""

    def __init__(self, record: Record, default_group: str) -> None:
        self._cells = {what: cell for what, cell in record.cells.items() if not is_blank(cell)}
        self._cells |= {
            what: record.cell(what)
            for what in (Meaning.GIVEN, Meaning.FAMILY)
            if record.cell(what).isalpha()
        }
        self._record, self._default_group = record, default_group
        self.faults: list[str] = []
        self.notes: list[str] = []

    def member(self) -> Member:
        member = self._named()
        # Beside a handle, a group is a detail, and no reason to refuse the file.
        group = self._take(Meaning.GROUP, groups.checked_name, is_a_detail=bool(member.name))
        rated, games = (
            self._take(Meaning.RATING, cells.rating),
            self._take(Meaning.GAMES, cells.games),
        )
        if games and not self._record.cell(Meaning.RATING):
            self.faults.append(gettext("There are earlier games, but no rating to go with them."))
        return replace(
            member,
            email=self._take(Meaning.EMAIL, cells.email) or member.email,
            rating=rated.rating if rated else None,
            games=(games or rated.games) if rated else 0,
            group=group or self._default_group,
        )

    def _named(self) -> Member:
        """Read the handle and the full name. One of the two must be there."""
        login, (given, family) = self._cell(Meaning.HANDLE), self._given_and_family()
        written, place = f"{given} {family}".strip(), self._record.place
        if not login and not self._cell(Meaning.GIVEN) and cells.is_plainly_a_handle(written):
            return Member(place, written)
        has_handle = cells.is_handle(login)
        full_name = (written and self._parse(written, cells.full_name, has_handle)) or ""
        stem = full_name if cells.is_handle(full_name) else handles.stem(given, family)
        member = Member(place, "", full_name=full_name, stem=stem)
        if "@" in login:
            if not written:
                self.faults.append(
                    gettext(
                        "%(login)s is an email address, which cannot be a username. Add a column "
                        "of names.",
                        login=quoted(login),
                    )
                )
            return replace(member, email=self._parse(login, cells.email) or "")
        if has_handle or (login and not written):
            return replace(member, name=self._parse(login, cells.handle) or "")
        if not written:
            self.faults.append(
                gettext("The name is missing from %(text)s.", text=quoted(self._record.row.text))
            )
        elif login:
            self.notes.append(
                gettext("%(login)s cannot be a username, so one is suggested.", login=quoted(login))
            )
        return member

    def _given_and_family(self) -> tuple[str, str]:
        parts = (Meaning.PREFIX, Meaning.FAMILY, Meaning.SECOND_FAMILY)
        given, family = self._cell(Meaning.GIVEN), " ".join(filter(None, map(self._cell, parts)))
        whole = self._cell(Meaning.FULL_NAME) or self._cell(Meaning.FAMILY_FIRST)
        if not whole or (given and family):
            return given, family
        name, rating = names.without_marks(whole)
        if rating and cells.is_rating(rating):
            self._cells.setdefault(Meaning.RATING, rating)
        return names.given_and_family(name, family_first=Meaning.FULL_NAME not in self._cells)

    def _cell(self, meaning: Meaning) -> str:
        return self._cells.get(meaning, "")

    def _take(
        self, meaning: Meaning, parse: Callable[[str], Value], is_a_detail: bool = False
    ) -> Value | None:
        return self._parse(cell, parse, is_a_detail) if (cell := self._cell(meaning)) else None

    def _parse(
        self, cell: str, parse: Callable[[str], Value], is_a_detail: bool = False
    ) -> Value | None:
        try:
            return parse(cell)
        except Refusal as refusal:
            if is_a_detail:
                self.notes.append(joined([refusal.message, gettext("It is left out.")]))
            else:
                self.faults.append(refusal.message)
            return None
