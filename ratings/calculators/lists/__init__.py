"""Reads the lists of games that people paste or upload. It refuses a line rather than guess."""

from collections.abc import Callable
from functools import partial

from chessdada.files import sheets
from chessdada.refusal import BadMessage, Refusal
from ratings.calculators.lists import columns, loose, titles
from ratings.calculators.terms import MAX_GAMES, NO_GAMES, Played

MAX_LINES = 2 * MAX_GAMES
MAX_LINE_LENGTH = 2000
MAX_FAULTS_SHOWN = 5

TOO_MANY = f"A list holds at most {MAX_GAMES} games."

Readers = dict[int, Callable[[], Played]]  # by line number


def read(text: str) -> list[Played]:
    """Parse a list of games. A refusal's message has a line for each of the first few faults."""
    games, faults = [], []
    for number, reader in _readers(sheets.tidy(text)).items():
        try:
            games.append(reader())
        except Refusal as refusal:
            faults.append(f"Line {number}: {refusal.message}")
        if len(faults) > MAX_FAULTS_SHOWN:
            faults[-1] = "There are more further down."
            break
    if faults:
        raise BadMessage("\n".join(faults))
    if not 1 <= len(games) <= MAX_GAMES:
        raise BadMessage(TOO_MANY if games else NO_GAMES)
    return games


def _readers(text: str) -> Readers:
    """Return a function to read each line that should hold a game, keyed by line number."""
    lines = _filled_lines(text)
    header = next(filter(None, (columns.header(*each) for each in lines.items())), None)
    if header is None:
        return _headerless_readers(titles.below_titles(lines))
    # Whatever is above a header is a title, unless it looks like a game.
    above = {n: line for n, line in lines.items() if n < header.line and titles.may_be_game(line)}
    below = {n: line for n, line in lines.items() if n > header.line and not header.repeats(line)}
    table = columns.Table(header, text)
    list_format = loose.ListFormat.of(below.values(), header.has_rounds, header.has_colors)
    return _headerless_readers(above) | {
        n: partial(table.read, row)
        if (row := table.row(n))
        else partial(loose.read, line, list_format)
        for n, line in below.items()
        if not table.is_inside_a_cell(n)
    }


def _filled_lines(text: str) -> dict[int, str]:
    """Return the lines that are neither blank nor ignorable, by number. Refuse oversized input."""
    lines = {n: line for n, line in enumerate(text.split("\n"), 1) if line.strip(loose.PADDING)}
    if len(lines) > MAX_LINES:
        raise BadMessage(TOO_MANY)
    for number, line in lines.items():
        if len(line) > MAX_LINE_LENGTH:
            cause = "This is too long for one game. Put each game on a line of its own."
            raise BadMessage(f"Line {number}: {cause}")
    return {n: line for n, line in lines.items() if not titles.is_ignorable(line)}


def _headerless_readers(lines: dict[int, str]) -> Readers:
    list_format = loose.ListFormat.of(lines.values())
    return {number: partial(loose.read, line, list_format) for number, line in lines.items()}
