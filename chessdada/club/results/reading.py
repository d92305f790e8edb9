"""Reads a file of results, which is a table or PGN."""

from chessdada.club.faults import BadLines
from chessdada.club.results import pgn
from chessdada.club.results.written import Sheet, Written, check_count
from chessdada.files import sheets, tables
from chessdada.files.sheets import Row, heading, quoted
from chessdada.files.tables import Table
from chessdada.refusal import BadMessage

HEADINGS = {
    "date": "date, day, played, played on, date played, game date, datum",
    "white": "white, white player, white name, player white, weiß, weiss",
    "black": "black, black player, black name, player black, schwarz",
    "result": "result, res, score, outcome, ergebnis",
    "event": "event, tournament, competition, event name",
    "round": "round, rd, rnd, round no, runde",
}
NEEDED = ("date", "white", "black", "result")
HEADER_IS_WITHIN = 50  # rows

_MEANINGS = {
    heading(each): meaning for meaning, known in HEADINGS.items() for each in known.split(", ")
}


def read(saved: bytes) -> Sheet:
    """Read a file's games as they are written, or raise a `Refusal`."""
    if tables.is_workbook(saved):
        return _read_table(tables.read_workbook(saved))
    text, encoding = tables.decode(saved)
    if pgn.is_pgn(text):
        return pgn.read(text, encoding)
    return _read_table(Table(sheets.rows(text), encoding))


def _read_table(table: Table) -> Sheet:
    if not table.rows:
        raise BadMessage("The file is empty.")
    header = max(table.rows[:HEADER_IS_WITHIN], key=lambda row: len({*_meanings(row)} & {*NEEDED}))
    meanings, below = _meanings(header), table.rows[table.rows.index(header) + 1 :]
    check_count(len(below))
    _check_header(header, meanings)
    notes = [*table.notes, *_passed_over(table.rows, header)]
    games, faults = [], []
    for row in below:
        if _meanings(row) == meanings:
            notes.append(f"Line {row.line} repeats the header, and is not imported.")
        elif len(row.cells) > len(header.cells):
            cause = f"{quoted(row.cells[-1])} has no heading above it."
            faults.append(f"Line {row.line}: {cause} Add one, or look for a stray comma.")
        else:
            cells = {meaning: row.cell(place) for place, meaning in enumerate(meanings) if meaning}
            games.append(Written(row.line, **cells))
    if faults:
        raise BadLines(faults)
    if not games:
        raise BadMessage("The file has a header, but no games below it.")
    return Sheet(games, table.read_as, notes)


def _meanings(row: Row) -> list[str | None]:
    return [_MEANINGS.get(heading(cell)) for cell in row.cells]


def _check_header(header: Row, meanings: list[str | None]) -> None:
    if missing := [f"“{name}”" for name in NEEDED if name not in meanings]:
        advice = "Start with a header such as: date,white,black,result"
        raise BadMessage(
            f"Line {header.line}: No column is headed {' or '.join(missing)}. {advice}"
        )
    for place, meaning in enumerate(meanings):
        if meaning and (first := meanings.index(meaning)) != place:
            both = f"{quoted(header.cells[first])} and {quoted(header.cells[place])}"
            raise BadMessage(f"Line {header.line}: {both} could each be the {meaning}. Remove one.")


def _passed_over(rows: list[Row], header: Row) -> list[str]:
    titles = [
        f"Line {row.line} is above the header, and is not imported: {quoted(' '.join(row.cells))}."
        for row in rows[: rows.index(header)]
    ]
    unread = (
        cell for cell, meaning in zip(header.cells, _meanings(header), strict=True) if not meaning
    )
    return titles + [f"The column {quoted(cell)} is not imported." for cell in unread if cell]
