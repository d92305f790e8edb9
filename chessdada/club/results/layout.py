"""Says what the columns of results hold, which rows are games, and what their titles mean."""

import re
from collections.abc import Collection, Sequence

from chessdada.club.results import scores as results
from chessdada.club.results.written import MAX_GAMES, TOO_MANY
from chessdada.files import dates, names, scores, trf
from chessdada.files.columns import Column, Columns, has_letters
from chessdada.files.headings import Meaning
from chessdada.files.layout import Cells, Kind, Record
from chessdada.files.sheets import heading, quoted
from chessdada.files.tables import Sheet
from chessdada.refusal import BadMessage
from chessdada.words import gettext, gettext_lazy, or_list

SIDES = (Meaning.WHITE, Meaning.BLACK)
SCORES = (Meaning.WHITE_SCORE, Meaning.BLACK_SCORE)
OUTCOMES = (Meaning.RESULT, Meaning.WINNER, *SCORES)  # The first that a table has is read.

_ROUND = re.compile(
    r"(?<!after )(?<!nach der )\b(?:round|rd|runde|ronde|ronda)\.?:? ?(\d{1,3})\b(?![./-]\d)"
    r"|\b(\d{1,3})(?:\.|st|nd|rd|th|e|ª) ?(?:round|runde|ronde|ronda)\b",
    re.IGNORECASE,
)
# A date beside one of these words is not the day of play.
_ABOUT_THE_FILE = re.compile(
    r"updat|print|export|generat|creat|download|saved|as of|aktualis|stand\b|gedruckt|erstellt"
    r"|mise à jour|imprim|actualiz|impreso|bijgewerkt|afgedrukt",
    re.IGNORECASE,
)


class ResultsKind(Kind):
    meanings = (Meaning.DATE, *SIDES, *OUTCOMES, Meaning.EVENT, Meaning.ROUND)
    max_records = MAX_GAMES
    too_many = TOO_MANY
    has_none = gettext_lazy("The file has a header, but no games below it.")

    def settle(self, found: Columns) -> None:
        _settle_dates(found)
        _settle_outcome(found)
        _settle_sides(found)
        for meaning in self.meanings:
            found.keep_the_best(meaning, refuses_a_tie=meaning in (Meaning.DATE, *SIDES, *OUTCOMES))
        if missing := [each for each in SIDES if not found.meaning(each)]:
            raise BadMessage(_why_no_sides(found, missing))
        outcomes = sorted(
            found.meaning(*OUTCOMES),
            key=lambda each: (not each.is_chosen, OUTCOMES.index(each.meaning)),
        )
        if not outcomes:
            raise BadMessage(gettext("No column is headed “result”. Say which holds the results."))
        for column in outcomes[1:]:
            if outcomes[0].meaning not in SCORES or column.meaning not in SCORES:
                column.pass_over(
                    gettext("%(label)s gives the result instead.", label=quoted(outcomes[0].label))
                )

    def is_header(self, meanings: Collection[Meaning]) -> bool:
        return set(SIDES) <= set(meanings) and not set(OUTCOMES).isdisjoint(meanings)

    def are_records(self, rows: Sequence[Record]) -> list[bool]:
        return list(map(_is_a_game, rows))

    def said_by(self, title: str, *, heads_a_part: bool) -> Cells:
        said = {}
        if not _ABOUT_THE_FILE.search(title) and (day := dates.within(title)) is not None:
            said[Meaning.DATE] = day
        if len(rounds := _ROUND.findall(title[:200])) == 1:
            said[Meaning.ROUND] = "".join(rounds[0])
        return said

    def sheets_of_trf(self, text: str) -> list[Sheet]:
        return trf.games(text)


RESULTS = ResultsKind()


def _unheaded(found: Columns) -> list[Column]:
    return [
        each
        for each in found.meaning(Meaning.NOTHING)
        if not (each.is_chosen or has_letters(each.heading))
    ]


def _settle_dates(found: Columns) -> None:
    for column in found.meaning(Meaning.DATE):
        if column.rank != (False, 0) and not column.mostly(dates.is_date):
            column.pass_over(gettext("It holds no dates."))
    if not found.meaning(Meaning.DATE):
        for column in [each for each in _unheaded(found) if each.mostly(dates.is_date)][:1]:
            column.meaning = Meaning.DATE


def _is_one_score(cell: str) -> bool:
    return scores.of_one_side(cell) is not None or cell.upper() in ("X", "F", "1F", "0F")


def _settle_outcome(found: Columns) -> None:
    """Find results by their form where no heading names them, and tell them from lone scores."""
    if not found.meaning(*OUTCOMES):
        unread = [each for each in found.meaning(Meaning.NOTHING) if not each.is_chosen]
        whole = [
            each for each in unread if each.mostly(lambda cell: scores.of_white(cell) is not None)
        ]
        # A column of ones alone may as well count rounds or boards.
        lone = [
            each
            for each in _unheaded(found)
            if len({*each.sample}) > 1 and all(map(_is_one_score, each.sample))
        ]
        for column in whole or lone * (len(lone) < 3):
            column.meaning = Meaning.RESULT
    headed = found.meaning(Meaning.RESULT)
    lone = [
        each
        for each in headed
        if each.mostly(_is_one_score) and not any("-" in cell[1:] for cell in each.sample)
    ]
    if lone == headed and len(lone) < 3:
        for column, meaning in zip(lone, SCORES, strict=False):
            column.meaning = meaning


def _holds_names(column: Column) -> bool:
    return column.mostly(
        lambda cell: has_letters(cell) and len(cell) > 1 and not dates.is_date(cell)
    )


def _settle_sides(found: Columns) -> None:
    """Find White's and Black's names. Where no heading tells them apart, White is first."""
    for column in found.meaning(*SIDES):
        beside = [each for each in _unheaded(found) if each.place == column.place + 1]
        if not column.is_chosen and not _holds_names(column) and any(map(_holds_names, beside)):
            beside[0].meaning, column.meaning = column.meaning, Meaning.NOTHING
    named = list(filter(_holds_names, found.meaning(Meaning.NAME) or _unheaded(found)))
    for column in found.meaning(Meaning.NAME):
        column.meaning = Meaning.NOTHING
    if len(named) == 2 and not any(map(_holds_names, found.meaning(*SIDES))):
        for column in found.meaning(*SIDES):
            column.pass_over(gettext("It holds no names."))
        named[0].meaning, named[1].meaning = SIDES


def _why_no_sides(found: Columns, missing: list[Meaning]) -> str:
    headings = [heading(column.heading) for column in found]
    if sum(bool(re.fullmatch(r"\D{0,6}\d\d?\D{0,3}|round", each)) for each in headings) > 2:
        return gettext(
            "This is a crosstable, with a line for each player. Upload a file with a line for "
            "each game, or the tournament’s report as TRF, which pairing programs can export."
        )
    sides = or_list(quoted(each.label) for each in missing)
    return gettext(
        "No column is headed %(sides)s. Say which columns hold the players’ names.", sides=sides
    )


def _is_a_game(record: Record) -> bool:
    players = list(filter(None, map(record.cell, SIDES)))
    outcomes = list(filter(None, map(record.cell, OUTCOMES)))
    if not players or names.is_total(next(filter(None, record.row.cells))):
        return (
            any(map(results.find, outcomes))
            and bool(record.cell(Meaning.DATE))
            and not names.is_total(record.row.text)
        )
    return len(players) == 2 or any(
        results.find(each) or _is_one_score(each) or scores.is_forfeit(each) for each in outcomes
    )
