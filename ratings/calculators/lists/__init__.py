"""Reads the lists of games that people paste or upload. It refuses a line rather than guess."""

from collections import defaultdict
from functools import partial

from chessdada.files import sheets
from chessdada.refusal import BadMessage, Refusal
from chessdada.words import Text, gettext, gettext_lazy, ngettext
from ratings.calculators.lists import fide_page, headers, loose, titles
from ratings.calculators.lists.reading import Columns, Layout, LeftOut, Readers, Reading
from ratings.calculators.lists.table import Table
from ratings.calculators.terms import MAX_GAMES, NO_GAMES, Played

MAX_LINES = 2 * MAX_GAMES
MAX_LINE_LENGTH = 2000
MAX_LINES_NAMED = 5

TOO_MANY = gettext_lazy("A list holds at most %(max_games)s games.", max_games=MAX_GAMES)


def examine(text: str, columns: Columns | None = None, player: str | None = None) -> Reading:
    """Read as much of a list as can be read, and say how that was done.

    `columns` overrides what the headings suggest. `player` is the player's name, for a list that
    names White and Black.
    """
    layout = Layout()
    try:
        text = sheets.tidy(text)
        lines = _filled_lines(text)
        totals = titles.totals(lines)
        lines = {n: line for n, line in lines.items() if n not in totals}
        header = headers.find(lines)
        if header is None and (copied := fide_page.readers(lines)):
            return _read_lines(*copied, layout, {})
        table = Table(header or headers.assume(lines), text, lines, columns or Columns(), player)
        layout = table.layout
        if header or table.is_chosen:
            readers, notes = table.readers(), table.notes()
        else:
            games = titles.below_titles(lines)
            readers, notes = loose.readers(games), loose.notes_on_colors(games.values())
    except Refusal as refusal:
        return Reading({}, layout, [], [refusal.message])
    if header is None:
        readers = dict.fromkeys(titles.doubtful(lines), partial(_leave_out, titles.TITLE)) | readers
    noted = [n for n, line in totals.items() if titles.needs_note(line)]
    readers |= dict.fromkeys(noted, partial(_leave_out, titles.TOTAL))
    return _read_lines(readers, notes, layout, lines)


def _read_lines(
    readers: Readers, notes: list[str], layout: Layout, lines: dict[int, str]
) -> Reading:
    """Run each line's reader, and stop after the first few faults.

    The last of any `lines` is left out if it sums up the games above it.
    """
    games: dict[int, Played] = {}
    faults, left_out, last = [], defaultdict(list), max(lines, default=0)
    for number, reader in readers.items():
        try:
            if number == last:
                above = [(lines[n], game) for n, game in games.items()]
                notes = titles.check_last(lines[last], reader, above) + notes
            games[number] = reader()
        except LeftOut as what:
            left_out[str(what)].append(number)
        except Refusal as refusal:
            cause = refusal.message
            faults.append(gettext("Line %(number)s: %(cause)s", number=number, cause=cause))
        if len(faults) > MAX_LINES_NAMED:
            faults[-1] = gettext("There are more further down.")
            break
    if not faults and not 1 <= len(games) <= MAX_GAMES:
        faults.append(str(TOO_MANY if games else NO_GAMES))
    omissions = [_left_out(what, lines) for what, lines in left_out.items()]
    return Reading(games, layout, omissions + notes, faults)


def _left_out(what: str, numbers: list[int]) -> str:
    lines = ", ".join(map(str, numbers[:MAX_LINES_NAMED]))
    if (more := len(numbers) - MAX_LINES_NAMED) > 0:
        lines = gettext("%(lines)s and %(more)s more", lines=lines, more=more)
    return ngettext(
        "Left out as %(what)s: line %(lines)s.",
        "Left out as %(what)s: lines %(lines)s.",
        len(numbers),
        what=what,
        lines=lines,
    )


def _leave_out(what: Text) -> Played:
    raise LeftOut(what)


def _filled_lines(text: str) -> dict[int, str]:
    """Return the lines that are neither blank nor ignorable, by number. Refuse oversized input."""
    lines = {n: line for n, line in enumerate(text.split("\n"), 1) if line.strip(loose.PADDING)}
    if len(lines) > MAX_LINES:
        raise BadMessage(TOO_MANY)
    for number, line in lines.items():
        if len(line) > MAX_LINE_LENGTH:
            cause = gettext("This is too long for one game. Put each game on a line of its own.")
            raise BadMessage(gettext("Line %(number)s: %(cause)s", number=number, cause=cause))
    return {n: line for n, line in lines.items() if not titles.is_ignorable(line)}
