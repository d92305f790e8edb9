"""Says what a roster's columns hold, which of its rows are people, and what its titles mean."""

import re
from collections.abc import Collection, Sequence

from chessdada.club.roster import cells as roster_cells
from chessdada.files import cells, names, trf
from chessdada.files.columns import Column, Columns, has_letters
from chessdada.files.headings import Meaning
from chessdada.files.layout import Cells, Kind, Record
from chessdada.files.sheets import quoted
from chessdada.files.tables import Sheet
from chessdada.players.groups import groups
from chessdada.refusal import BadMessage
from chessdada.words import Number, filled, gettext, gettext_lazy, gettext_noop, joined

MAX_MEMBERS = 5000
MIN_SHARE_RATED = 0.6
WHOLE_NAMES = (Meaning.FULL_NAME, Meaning.FAMILY_FIRST)
NAMING = (*WHOLE_NAMES, Meaning.GIVEN, Meaning.FAMILY, Meaning.HANDLE)
# Of two equal headings for any other meaning, the first is taken.
NO_TIES = (Meaning.NAME, *NAMING, Meaning.EMAIL, Meaning.GAMES)

# A sheet or a title with one of these words is about the whole list, and not about one group.
_NOT_A_GROUP = re.compile(
    r"(sheet|table|tabelle|feuille|feuil|hoja|blad|planilha|list|liste|lista|lijst)\W*\d*$"
    r"|.*\b(all|alle|members?|players|pupils|students|roster|list|liste|data|export|ratings?"
    r"|ranking|standings|current|mitglieder|membres|socios|leden|(19|20)\d\d|\d\d-\d\d)\b",
    re.IGNORECASE,
)


class RosterKind(Kind):
    meanings = (
        *(*WHOLE_NAMES, Meaning.GIVEN, Meaning.PREFIX, Meaning.FAMILY, Meaning.SECOND_FAMILY),
        *(Meaning.HANDLE, Meaning.EMAIL, Meaning.GROUP, Meaning.RATING, Meaning.GAMES),
    )
    max_records = MAX_MEMBERS
    too_many = gettext_lazy(
        "A roster holds at most %(max_members)s people. Split it.", max_members=Number(MAX_MEMBERS)
    )
    has_none = gettext_lazy("The file has a header, but no players below it.")

    def settle(self, found: Columns) -> None:
        for column in found:
            _check_cells(column)
        _pass_over_sparse_ratings(found)
        for meaning in (Meaning.NAME, *self.meanings):
            found.keep_the_best(meaning, refuses_a_tie=meaning in NO_TIES)
        for column in found.meaning(Meaning.NAME):
            column.meaning = _meaning_of_name(column, found)
        if not found.meaning(*NAMING):
            _take_the_only_column(found)
        if not found.meaning(Meaning.RATING):
            for column in found.meaning(Meaning.GAMES):
                column.pass_over(gettext("There are no ratings to go with it."))

    def is_header(self, meanings: Collection[Meaning]) -> bool:
        return not {Meaning.NAME, *NAMING}.isdisjoint(meanings)

    def are_records(self, rows: Sequence[Record]) -> list[bool]:
        are_people = [_is_a_person(row) for row in rows]
        # Lone words such as "Robins" head the parts of a list in which everyone has two names.
        words = [at for at, row in enumerate(rows) if are_people[at] and row.row.text.isalpha()]
        are_apart = not {len(rows), *words} & {at + 1 for at in words}
        if len(words) > 1 and words[0] == 0 and are_apart and Meaning.HANDLE not in rows[0].cells:
            for at in words:
                are_people[at] = False
        return are_people

    def said_by(self, title: str, *, heads_a_part: bool) -> Cells:
        name = title.strip(":-–—=* ")
        if cells.names_a_group(name):
            return {Meaning.GROUP: name.rpartition(":")[2].strip()}
        is_a_name = has_letters(name) and len(name) <= groups.MAX_NAME
        is_about_the_list = (
            names.is_remark(name) or names.is_sentence(name) or _NOT_A_GROUP.match(name)
        )
        if heads_a_part and is_a_name and not is_about_the_list:
            return {Meaning.GROUP: name}
        return {}

    def sheets_of_trf(self, text: str) -> list[Sheet]:
        return trf.players(text)


ROSTER = RosterKind()


def _check_cells(column: Column) -> None:
    """Pass over a column whose cells are not what its heading suggests."""
    is_weak = column.rank != (False, 0)
    if column.meaning is Meaning.RATING:
        column.sample = [cell for cell in column.sample if not cells.is_unrated(cell)]
        are_ids = all(re.fullmatch(r"\d{5,}\w?", cell) for cell in column.sample)
        fits, what, is_weak = (
            roster_cells.is_rating,
            gettext_noop("%(cell)s is not a rating."),
            is_weak or are_ids,
        )
    elif column.meaning is Meaning.EMAIL:
        fits, what = (lambda cell: "@" in cell), gettext_noop("%(cell)s is not an email address.")
    elif column.meaning in (Meaning.NAME, *NAMING) and column.meaning is not Meaning.HANDLE:
        fits, what = (
            (lambda cell: has_letters(cell) and "@" not in cell),
            gettext_noop("%(cell)s is not a name."),
        )
    else:
        return
    if is_weak and column.sample and not column.mostly(fits):
        example = next(cell for cell in column.sample if not fits(cell))
        column.pass_over(filled(what, {"cell": quoted(example)}))


def _pass_over_sparse_ratings(found: Columns) -> None:
    """Prefer a rating that most people have, as a national one beside a few FIDE ratings."""
    if len(rated := found.meaning(Meaning.RATING)) > 1:
        counts = [
            sum(not cells.is_unrated(row.cell(each.place)) for row in each.rows) for each in rated
        ]
        for column, count in zip(rated, counts, strict=True):
            if count < MIN_SHARE_RATED * max(counts):
                column.pass_over(gettext("Another column has more ratings."))


def _meaning_of_name(column: Column, found: Columns) -> Meaning:
    """Decide what a column holds that is headed only “name”, from its cells and its neighbours."""
    if found.meaning(*WHOLE_NAMES):
        are_handles = column.mostly(roster_cells.is_handle) and not found.meaning(Meaning.HANDLE)
        return Meaning.HANDLE if are_handles else Meaning.NOTHING
    parts = found.meaning(Meaning.GIVEN, Meaning.FAMILY)
    if len(parts) != 1:
        return Meaning.FULL_NAME
    others = [set(cell.casefold().split()) for cell in parts[0].sample]
    if column.mostly(
        lambda cell: any(each < set(re.split("[ ,]+", cell.casefold())) for each in others)
    ):
        return Meaning.FULL_NAME
    return Meaning.GIVEN if parts[0].meaning is Meaning.FAMILY else Meaning.FAMILY


def _take_the_only_column(found: Columns) -> None:
    """Read a bare list as names, or refuse a table in which no column is known to hold them."""
    first, *others = sorted(found, key=lambda column: -len(column.sample))
    # A title with a comma in it fills one cell of a second column.
    may_be_beside = 1 if len(first.sample) > 2 else 0
    is_bare = sum(len(each.sample) for each in others) <= may_be_beside
    if not is_bare or first.is_chosen or first.heading:
        cause = (
            gettext("There are several columns, but none is headed “name”.")
            if others
            else gettext("No column is headed “name”.")
        )
        raise BadMessage(joined([cause, gettext("Say which holds the names.")]))
    first.meaning = Meaning.FULL_NAME


def _is_a_person(record: Record) -> bool:
    row = record.row
    name = next(filter(None, map(record.cell, NAMING)), "")
    if names.is_total(name) or names.is_total(next(filter(None, row.cells))):
        return False
    if name == record.cell(Meaning.HANDLE) and roster_cells.is_handle(name):
        return True
    if name and (record.cell(Meaning.EMAIL) or record.cell(Meaning.RATING)):
        return True
    if name:
        is_a_title = names.is_sentence(name) or cells.names_a_group(name.strip(":-–—=* "))
        is_a_title |= name.endswith(":")
        return not (
            (is_a_title and not row.is_wide) or names.is_remark(names.without_marks(name)[0])
        )
    # A row that has only lost its name is refused, and not passed over.
    rating = record.cell(Meaning.RATING)
    is_rated = not cells.is_unrated(rating) and roster_cells.is_rating(rating)
    return "@" in record.cell(Meaning.EMAIL) or is_rated
