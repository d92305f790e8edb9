"""Takes a saved list through the first two steps of an import, and keeps what was guessed."""

from dataclasses import dataclass, field

from chessdada.files import cells, columns, encodings, tables, trf, workbooks
from chessdada.files.columns import Column
from chessdada.files.layout import Choices, Kind, Layout, Record
from chessdada.files.problems import Problem
from chessdada.files.sheets import heading, quoted
from chessdada.files.tables import OtherReading, Sheet
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.words import gettext, or_list

ALL_SHEETS = "all"
ROWS_PER_RECORD = 1.2  # The rest are titles and repeated headers.


@dataclass
class Reading:
    """A file's records, with how they were read and whatever is in the way."""

    read_as: str = ""  # such as "Windows-1250", or "a workbook"
    encoding: str = ""
    readings: list[OtherReading] = field(default_factory=list)
    encoding_is_in_doubt: bool = False
    sheets: dict[str, bool] = field(default_factory=dict)  # whether each of several is read
    columns: list[Column] = field(default_factory=list)  # with one for each label
    has_known_header: bool = True
    records: list[Record] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def take_encoding(self, text: tables.Text, form: str = "") -> None:
        name = encodings.name_of(text.guess.encoding)
        self.read_as = f"{form}, {name}" if form else name
        self.encoding, self.readings = text.guess.encoding, text.readings
        self.encoding_is_in_doubt = text.guess.is_in_doubt
        if text.guess.is_in_doubt:
            likely = [
                each
                for each in text.readings
                if each.encoding in (encodings.expected(), self.encoding)
            ]
            cause = or_list(f"{quoted(each.words)} ({each.name})" for each in likely)
            option = " or ".join(f"--encoding {each.name.lower()}" for each in likely)
            self.problems.append(
                Problem(
                    gettext("The file could say %(cause)s.", cause=cause), option=f"Give {option}."
                )
            )

    @property
    def hidden(self) -> list[Record]:
        return [record for record in self.records if record.row.is_hidden]


def read(saved: bytes, kind: Kind, choices: Choices) -> Reading:
    """Find a file's records. It raises a `Refusal` only if no other choice could help."""
    reading, max_rows = Reading(), int(kind.max_records * ROWS_PER_RECORD)
    wanted = [name.casefold() for name in choices.sheets]
    if workbooks.is_workbook(saved):
        reading.read_as = gettext("a workbook")
        sheets = workbooks.read(saved, max_rows, () if ALL_SHEETS in wanted else wanted)
    else:
        if tables.has_more_rows(saved, max_rows):
            raise Refusal(Code.TOO_LARGE, kind.too_many)
        text = tables.decode(saved, choices.encoding)
        is_trf = trf.is_trf(text.text)
        reading.take_encoding(text, gettext("a tournament report") if is_trf else "")
        sheets = kind.sheets_of_trf(text.text) if is_trf else [tables.of_text(text.text)]
    if len(sheets) == 1 and sheets[0].is_too_long:
        raise Refusal(Code.TOO_LARGE, kind.too_many)
    if not wanted and not any(sheet.rows or sheet.is_too_long for sheet in sheets):
        raise BadMessage(gettext("The file is empty."))
    _gather(reading, _chosen_layouts(reading, sheets, kind, choices), kind, choices)
    return reading


def _chosen_layouts(
    reading: Reading, sheets: list[Sheet], kind: Kind, choices: Choices
) -> list[Layout]:
    """Return the layouts of the chosen sheets, or else of all that hold a list."""
    wanted, there = (
        {name.casefold() for name in each}
        for each in (choices.sheets, (sheet.name for sheet in sheets))
    )
    if unknown := wanted - there - {ALL_SHEETS}:
        have = ", ".join(quoted(sheet.name) for sheet in sheets if sheet.name) or "–"
        raise BadMessage(
            gettext(
                "There is no sheet called %(unknown)s. The sheets in the file are: %(have)s.",
                unknown=quoted(min(unknown)),
                have=have,
            )
        )
    chosen = [sheet for sheet in sheets if sheet.name.casefold() in wanted]
    layouts = [
        Layout(sheet, kind, choices, is_one_of_many=len(sheets) > 1)
        for sheet in chosen or sheets
        if sheet.rows
    ]
    if not chosen:
        usable = [each for each in layouts if each.records]
        layouts = list(filter(_is_a_list, usable)) or usable[:1] or layouts[:1]
    if any(sheet.is_too_long for sheet in chosen or sheets):
        option = "Choose fewer sheets with --sheet NAME."
        reading.problems.append(Problem(kind.too_many, option=option, code=Code.TOO_LARGE))
    if len(sheets) > 1:
        names = {each.sheet.name for each in layouts}
        reading.sheets = {sheet.name: sheet.name in names for sheet in sheets}
        left = (name for name, is_read in reading.sheets.items() if not is_read)
        reading.notes += [
            gettext("The sheet %(name)s is not imported.", name=quoted(name)) for name in left
        ]
    return layouts


def _is_a_list(layout: Layout) -> bool:
    """Tell a list from a sheet of notes, whose lines would read as names too."""
    capitalised = sum(record.row.text.istitle() for record in layout.records)
    has_names = 2 * capitalised > len(layout.records) > 2
    return layout.has_known_header or has_names or cells.names_a_group(layout.sheet.name)


def _gather(reading: Reading, layouts: list[Layout], kind: Kind, choices: Choices) -> None:
    left_out = set(choices.left_out)
    by_label: dict[str, Column] = {}
    for layout in layouts:
        reading.notes += layout.notes
        reading.problems += [
            each for each in layout.problems if not (each.place and each.place.key in left_out)
        ]
        reading.has_known_header &= layout.has_known_header
        for column in layout.columns:
            by_label.setdefault(column.label, column)
        reading.records += layout.records
    reading.columns, reading.notes = list(by_label.values()), list(dict.fromkeys(reading.notes))
    if len(reading.records) > kind.max_records:
        reading.records = []
        reading.problems.append(Problem(kind.too_many, code=Code.TOO_LARGE))
    elif not reading.records and not reading.problems:
        reading.problems.append(Problem(kind.has_none))
    reading.records = [each for each in reading.records if each.place.key not in left_out]
    reading.notes += [
        each.place.before(
            gettext("This row is hidden, but it is read: %(text)s.", text=quoted(each.row.text))
        )
        for each in reading.hidden
    ]


def unused_choices(reading: Reading, choices: Choices) -> list[str]:
    """Return the headings that were given a meaning, but that no column has."""
    there = {key for column in reading.columns for key in columns.keys_of(column)}
    return [label for label in choices.columns if (heading(label) or label) not in there]
