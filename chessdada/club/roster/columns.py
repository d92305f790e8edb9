"""Finds a roster's header, and what each of its columns holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from chessdada.club.roster import cells
from chessdada.files.sheets import Row, heading, quoted
from chessdada.players.models import NAME
from chessdada.refusal import BadMessage, Refusal


class Holds(StrEnum):
    """What a column holds, in the preview's words."""

    NOTHING = "Not imported"
    HANDLE = "Handle"
    FULL_NAME = "Full name"
    GIVEN = "Given name"
    GIVEN_AS_HANDLE = "Given name and handle"
    FAMILY = "Family name"
    EMAIL = "Email"
    GROUP = "Group"
    RATING = "Rating"
    GAMES = "Earlier games"


HEADINGS = {
    Holds.HANDLE: "username, user, login, login name, account, account name, nickname, handle",
    Holds.FULL_NAME: "name, full name, player, player name, pupil, pupil name, student, "
    "student name, member, member name",
    Holds.GIVEN: "given name, first name, forename, first, given, christian name, "
    "preferred name, preferred forename, legal forename, vorname, prénom",
    Holds.FAMILY: "family name, last name, surname, last, family, preferred surname, "
    "legal surname, nachname, nom",
    Holds.EMAIL: "email, mail, email address, mail address",
    Holds.GROUP: "class, form, group, team, section, squad, class name, group name, team name, "
    "tutor group, form group, reg group, registration group, homeroom, klasse, classe",
    Holds.RATING: "rating, elo, elo rating, rtg, club rating, current rating, starting rating, "
    "start rating, initial rating, opening rating",
    Holds.GAMES: "games, earlier games, previous games, prior games, games played, played, "
    "rated games, games elsewhere, number of games, no of games, num games, game count, "
    "games count, number of earlier games",
}
# These may as well head ids. They give way to any of the headings above.
MAY_BE_RATINGS = {"rtgi", "rtgn", "fide", "fiderating", "fidertg", "fideelo", "nationalrating"}
# Two columns for one of these are refused. Of the others, the first is taken.
ONLY_ONE = (Holds.HANDLE, Holds.FULL_NAME, Holds.EMAIL, Holds.GAMES)
NAMING = {Holds.HANDLE, Holds.FULL_NAME, Holds.GIVEN, Holds.GIVEN_AS_HANDLE, Holds.FAMILY}
MAX_COLUMNS = 100

_MEANINGS = {
    heading(each) + plural: holds
    for holds, headings in HEADINGS.items()
    for each in headings.split(", ")
    for plural in ("", "s")
}


@dataclass(frozen=True)
class Columns:
    """A roster's layout: its header, if it has one, and what each column holds."""

    holds: tuple[Holds, ...]
    header: Row | None = None
    reasons: dict[int, str] = field(default_factory=dict)  # why a likely column is not imported

    def place(self, *wanted: Holds) -> int | None:
        return next((place for place, holds in enumerate(self.holds) if holds in wanted), None)

    def is_header(self, row: Row) -> bool:
        """Return whether a row repeats the header, as in lists that were pasted together."""
        return self.header is not None and names_people(row) and _like(row) == _like(self.header)

    def below(self, rows: Sequence[Row]) -> list[Row]:
        return [row for row in rows if self.header is None or row.line > self.header.line]

    def check(self) -> None:
        """Refuse a layout that an organiser chose, if it cannot be used."""
        for holds in set(self.holds) - {Holds.NOTHING}:
            if self.holds.count(holds) > 1:
                raise BadMessage(f"Only one column can be the {holds.lower()}.")
        if NAMING.isdisjoint(self.holds):
            raise BadMessage("Say which column holds the names.")

    def notes(self, rows: Sequence[Row]) -> list[str]:
        """Return a sentence for each title and column that will not be read."""
        if self.header is None:
            return []
        notes = [
            f"Line {row.line} is above the header, and is not imported: "
            f"{quoted(' '.join(row.cells))}."
            for row in rows
            if row.line < self.header.line
        ]
        below = self.below(rows)
        for place in (place for place, holds in enumerate(self.holds) if holds is Holds.NOTHING):
            if title := self.header.cell(place):
                why = self.reasons.get(place, "")
                notes.append(f"The column {quoted(title)} is not imported{why}.")
            elif any(row.cell(place) for row in below):
                notes.append(f"Column {place + 1} has no heading, and is not imported.")
        return notes


def names_people(row: Row) -> bool:
    """Return whether a row has the heading of a column of names."""
    found = set(_like(row))
    return bool(found & {Holds.HANDLE, Holds.FULL_NAME}) or found >= {Holds.GIVEN, Holds.FAMILY}


def find_header(rows: Sequence[Row]) -> Row | None:
    # A title such as "Players" looks like a header too, but names fewer columns.
    named = filter(names_people, rows)
    return max(named, key=lambda row: (sum(map(bool, _like(row))), len(row.cells)), default=None)


def unknown(rows: Sequence[Row]) -> Columns:
    """Return a layout that reads no column, for an organiser to fill in."""
    width = min(MAX_COLUMNS, max(len(row.cells) for row in rows))
    return Columns((Holds.NOTHING,) * width, find_header(rows))


def find(rows: Sequence[Row]) -> Columns:
    """Work out the layout, or raise a `Refusal` if it is ambiguous."""
    header = find_header(rows)
    if header is None:
        widest = max(rows, key=lambda row: len(row.cells))
        if len(widest.cells) > 1:
            cause = "There are several columns, but none is headed “name”."
            raise _refusal(widest, f"{cause} Start with a header such as: name,class,email,rating")
        return Columns((_kind_of_names([row.cells[0] for row in rows], [Holds.FULL_NAME]),))
    if len(header.cells) == 1:
        _check_only_header(header, rows)
    body = [row for row in rows if row.line > header.line and _like(row) != _like(header)]
    holds = [each or Holds.NOTHING for each in _like(header)]
    reasons = _keep_one_of_each(holds, header) | _choose_rating(holds, header, body)
    if Holds.FULL_NAME in holds:
        place = holds.index(Holds.FULL_NAME)
        holds[place] = _kind_of_names([row.cell(place) for row in body], holds)
    return Columns(tuple(holds), header, reasons)


def _like(row: Row) -> list[Holds | None]:
    """Return what each cell would head, or None if it is no known heading."""
    return [_MEANINGS.get(heading(cell)) for cell in row.cells[:MAX_COLUMNS]]


def _check_only_header(header: Row, rows: Sequence[Row]) -> None:
    """Refuse a single column in which a header cannot be told from a player."""
    for row in rows:
        word = quoted(row.cells[0])
        if row.line < header.line and re.match(NAME, row.cells[0]):
            cause = f"{word} could be a player or a title, as line {header.line} reads as a header."
            raise _refusal(row, f"{cause} Put “name” alone on the first line.")
        is_another = heading(row.cells[0]) != heading(header.cells[0])
        if row.line > header.line and is_another and names_people(row):
            cause = f"{word} could be a player or a header, as line {header.line}"
            raise _refusal(row, f"{cause} reads as a header too. Remove one of them.")


def _keep_one_of_each(holds: list[Holds], header: Row) -> dict[int, str]:
    """Clear any column that repeats an earlier one's meaning, and return the reasons."""
    reasons = {}
    for place, meaning in enumerate(holds):
        first = holds.index(meaning)
        if first != place and meaning not in (Holds.NOTHING, Holds.RATING):
            kept, other = quoted(header.cells[first]), quoted(header.cells[place])
            if meaning in ONLY_ONE:
                cause = f"{kept} and {other} could each be the {meaning.lower()}. Remove one."
                raise _refusal(header, cause)
            holds[place], reasons[place] = Holds.NOTHING, f", since {kept} is the {meaning.lower()}"
    return reasons


def _choose_rating(holds: list[Holds], header: Row, body: Sequence[Row]) -> dict[int, str]:
    """Leave at most one column as the rating, and return why each other is passed over."""
    usual = [place for place, meaning in enumerate(holds) if meaning is Holds.RATING]
    others = [
        place for place in range(len(holds)) if heading(header.cells[place]) in MAY_BE_RATINGS
    ]
    reasons, chosen = {}, None
    for place in (*usual, *others):
        holds[place] = Holds.NOTHING
        filled = [row for row in body if not cells.is_blank(row.cell(place))]
        bad = [row for row in filled if not cells.is_rating(row.cell(place))]
        are_ids = bool(filled) and all(re.fullmatch(r"\d{5,}", row.cell(place)) for row in filled)
        if bad and (are_ids or place in others):
            example = f"{quoted(bad[0].cell(place))} on line {bad[0].line}"
            reasons[place] = f", since {example} is not a rating"
        elif chosen is not None:
            reasons[place] = f", since {quoted(header.cells[chosen])} is the rating"
        else:
            holds[chosen := place] = Holds.RATING
    return reasons


def _kind_of_names(names: Sequence[str], holds: Sequence[Holds]) -> Holds:
    """Decide what a column holds that is headed only “name”, from its cells and its neighbours."""
    is_given = Holds.FAMILY in holds and Holds.GIVEN not in holds
    as_names = Holds.GIVEN if is_given else Holds.FULL_NAME
    if Holds.HANDLE in holds:
        return as_names
    names = [name for name in names if name]
    if is_given:
        are_unique = len({name.lower() for name in names}) == len(names)
        return (
            Holds.GIVEN_AS_HANDLE if are_unique and all(map(cells.is_handle, names)) else as_names
        )
    if all(map(cells.is_handle, names)):
        return Holds.HANDLE
    # In a list of handles with a faulty one, that one is refused. They do not all become names.
    text = "".join(names)
    are_meant_as_handles = re.search(r"[\d_]", text) and not re.search(r"[^!-~]|,", text)
    return Holds.HANDLE if are_meant_as_handles else as_names


def _refusal(row: Row, cause: str) -> Refusal:
    return BadMessage(f"Line {row.line}: {cause}")
