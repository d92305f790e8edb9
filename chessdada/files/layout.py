"""The second step of an import: finds a sheet's records, among its headers, titles and footers."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from chessdada.files import columns, names
from chessdada.files.columns import Columns
from chessdada.files.headings import Meaning
from chessdada.files.problems import Place, Problem
from chessdada.files.sheets import Row, heading, quoted
from chessdada.files.tables import Sheet
from chessdada.refusal import Refusal
from chessdada.words import Text, and_list, gettext, joined

Cells = dict[Meaning, str]

# A list may give these once for several rows: in a title, a merged cell, or only the first row.
SHARED = (Meaning.GROUP, Meaning.DATE, Meaning.ROUND, Meaning.EVENT)


@dataclass(frozen=True)
class Choices:
    """What a person has said about how to read a file. Whatever they leave empty is guessed."""

    encoding: str = ""
    sheets: Sequence[str] = ()
    columns: Mapping[str, Meaning] = field(default_factory=dict)  # by label or by number
    has_header: bool = False  # The first row holds headings, although none of them is known.
    left_out: Collection[str] = ()  # the keys of places


class Record(NamedTuple):
    """A row that holds a person or a game."""

    place: Place
    cells: Cells
    titled: Cells  # what the titles above it say
    row: Row

    def cell(self, meaning: Meaning) -> str:
        return self.cells.get(meaning, "")


class Kind(ABC):
    """What is particular to one kind of list: a roster, or results."""

    meanings: tuple[Meaning, ...]  # that its columns can have
    max_records: int
    too_many: Text
    has_none: Text  # the refusal of a file without records

    @abstractmethod
    def settle(self, found: Columns) -> None:
        """Decide what columns hold from their cells and neighbours, or raise a `Refusal`."""

    @abstractmethod
    def is_header(self, meanings: Collection[Meaning]) -> bool:
        """Say whether a row with these headings must be a header, wherever it stands."""

    @abstractmethod
    def are_records(self, rows: Sequence[Record]) -> list[bool]:
        """Say of each row below a header whether it is a record, and not a title or a footer."""

    @abstractmethod
    def said_by(self, title: str, *, heads_a_part: bool) -> Cells:
        """Return what a title says of the records below it."""

    @abstractmethod
    def sheets_of_trf(self, text: str) -> list[Sheet]: ...


class Layout:
    """One sheet's records, with an account of how they were found."""

    def __init__(self, sheet: Sheet, kind: Kind, choices: Choices, *, is_one_of_many: bool) -> None:
        self.sheet, self._kind, self._choices = sheet, kind, choices
        self._name = sheet.name if is_one_of_many else ""
        self._among = frozenset((Meaning.NAME, *kind.meanings))
        self.records: list[Record] = []
        self.columns = Columns()  # of every table in the sheet
        self.notes: list[str] = []
        self.problems: list[Problem] = []
        self.is_unclear = False  # Its columns must be chosen.
        self._rows = [row for row in sheet.rows if any(map(str.isalnum, row.text))] or sheet.rows
        header = columns.find_header(self._rows, self._among, choices.columns)
        self.has_known_header = header is not None
        self.header = header or (self._rows[0] if choices.has_header else None)
        found = [each for table in self._tables() for each in self._read(*table)]
        if not self.is_unclear:
            self._apply_titles(found)

    def _place(self, row: Row) -> Place:
        return Place(row.line, self._name)

    def _tables(self) -> Iterator[tuple[Row | None, list[Row], list[Row]]]:
        """Yield each header with the rows above and below it. One that differs starts a table."""
        rows, header = self._rows, self.header
        start = rows.index(header) if header else 0
        above, body = rows[:start], list[Row]()
        for row in rows[start + bool(header) :]:
            if header and not _repeats(row, header) and self._is_another_header(row):
                yield header, above, body
                header, above, body = row, [], []
            else:
                body.append(row)
        yield header, above, body

    def _is_another_header(self, row: Row) -> bool:
        texts = list(filter(None, row.cells))
        if len(texts) < 2 or any(text[0].isdigit() for text in texts):
            return False
        sure = [each.meaning for each in columns.meanings_in(row, self._among) if each.is_sure]
        return len(sure) > 1 and self._kind.is_header(sure)

    def _read(self, header: Row | None, above: list[Row], body: list[Row]) -> list[Record | Row]:
        """Return a table's records, and the rows between them that are not records."""
        body = [row for row in body if not (header and _repeats(row, header))]
        wide = [row for row in body if row.is_wide]
        sampled = wide if 2 * len(wide) >= len(body) else body
        found = columns.describe(header, sampled, self._among, self._choices.columns)
        self.columns += found
        try:
            self._kind.settle(found)
        except Refusal as refusal:
            self.is_unclear = True
            option = "Say what a column holds with --column HEADING=MEANING, or NUMBER=MEANING."
            where = self._place(header or (wide or body)[0])
            self.problems.append(Problem(where.before(refusal.message), option=option))
            return []
        read: dict[Meaning, int] = {
            each.meaning: each.place for each in found if each.meaning is not Meaning.NOTHING
        }
        rows = [
            Record(self._place(row), {what: row.cell(at) for what, at in read.items()}, {}, row)
            for row in body
        ]
        are_records = self._kind.are_records(rows)
        records = [each for each, is_one in zip(rows, are_records, strict=True) if is_one]
        self._fill_in(records, read)
        if header and self.sheet.has_commas:
            self.problems += [
                _stray(each) for each in records if len(each.row.cells) > header.width
            ]
        self._note_unread(found)
        return [
            *above,
            *(each if is_one else each.row for each, is_one in zip(rows, are_records, strict=True)),
        ]

    def _fill_in(self, records: list[Record], read: dict[Meaning, int]) -> None:
        """Give each record the cells that it shares with the one above it."""
        first_own = min(place for meaning, place in read.items() if meaning not in SHARED)
        for meaning in read.keys() & SHARED:
            for record in records:
                if record.row.merged and not record.cells[meaning]:
                    record.cells[meaning] = dict(record.row.merged).get(read[meaning], "")
            # This is how CSV keeps merged cells, and how people write a date once for an evening.
            written = [record.cells[meaning] for record in records]
            changes = list(filter(None, written))
            is_given_once = all(one != other for one, other in pairwise(changes))
            has_gaps = bool(written and written[0]) and not all(written)
            if (
                has_gaps
                and read[meaning] < first_own
                and (is_given_once or meaning is Meaning.DATE)
            ):
                for above, record in pairwise(records):
                    record.cells[meaning] = record.cells[meaning] or above.cells[meaning]
                what, first = quoted(meaning.label), records[written.index("")].place
                self.notes.append(
                    first.before(
                        gettext(
                            "Where the column %(what)s is empty, here and below, the value above "
                            "is used.",
                            what=what,
                        )
                    )
                )

    def _note_unread(self, found: Columns) -> None:
        for column in found.meaning(Meaning.NOTHING):
            if column.heading and not column.is_chosen:
                note = gettext("The column %(label)s is not imported.", label=quoted(column.label))
                self.notes.append(joined([note, column.reason]))
            elif column.sample and not column.is_chosen:
                self.notes.append(
                    gettext("%(label)s has no heading, and is not imported.", label=column.label)
                )

    def _apply_titles(self, found: list[Record | Row]) -> None:
        """Give each record what the titles above it say, and note the rows that say nothing."""
        runs = [list(run) for _, run in groupby(found, lambda each: isinstance(each, Record))]
        heads = [run[-1] for run in runs[:-1] if isinstance(run[-1], Row)]
        has_parts = len({each.text for each in heads}) == len(heads) > 1
        lines_of_heads = {each.line for each in heads if has_parts}
        sheet_says = self._kind.said_by(self.sheet.name, heads_a_part=bool(self._name))
        titled = lasting = sheet_says
        last = max((each.row.line for each in found if isinstance(each, Record)), default=0)
        for each in found:
            if isinstance(each, Record):
                self.records.append(each._replace(titled=titled))
                continue
            said = {}
            if each.line <= last and not names.is_total(each.text):
                said = self._kind.said_by(each.text, heads_a_part=each.line in lines_of_heads)
            if (group := sheet_says.get(Meaning.GROUP)) and said.get(Meaning.GROUP, "").endswith(
                f" {group}"
            ):
                said[Meaning.GROUP] = group  # On the sheet "6A", the title "Class 6A" adds nothing.
            if Meaning.ROUND in said:  # A round's date is not the next round's.
                titled = lasting | said
            else:
                titled, lasting = titled | said, lasting | said
            if each.line:  # A tournament report's titles are on no line.
                self.notes.append(self._place(each).before(_what_it_does(each, said)))


def _what_it_does(title: Row, said: Cells) -> str:
    if given := [f"{what.label} {quoted(text)}" for what, text in said.items() if text]:
        return gettext(
            "This title applies to the lines below it: %(names)s.", names=and_list(given)
        )
    return gettext(
        "This is a title or a remark, and is not imported: %(text)s.", text=quoted(title.text)
    )


def _repeats(row: Row, header: Row) -> bool:
    """Say whether a row repeats the header, as in lists that were pasted together."""
    pairs = zip(row.cells, header.cells, strict=True)
    return len(row.cells) == len(header.cells) and all(heading(a) == heading(b) for a, b in pairs)


def _stray(record: Record) -> Problem:
    cause = gettext("%(cells)s has no heading above it.", cells=quoted(record.row.cells[-1]))
    return Problem(
        joined([cause, gettext("Add one, or look for a stray comma, as in 1,500.")]), record.place
    )
