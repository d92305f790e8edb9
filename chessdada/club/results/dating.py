"""Finds the day of each game: from its own date, from a title, or from the organiser."""

from collections.abc import Sequence
from datetime import date

from django.utils.formats import date_format

from chessdada.club.results.written import Written
from chessdada.files import dates
from chessdada.files.problems import Problem
from chessdada.files.sheets import quoted
from chessdada.refusal import BadMessage
from chessdada.web import days
from chessdada.web.days import site_date
from chessdada.words import Number, gettext, or_list


class Dating:
    def __init__(self, order: dates.Order | None = None, chosen: str = "") -> None:
        """`chosen` is for the games that have no date, or else in place of the titles' dates."""
        self.order, self.chosen = order, chosen
        self.is_order_chosen = order is not None
        self.in_doubt: tuple[str, date, date] | None = None  # with its day first, and its month
        self.undated = 0  # games that have no date at all
        self.titled = 0  # games that have the date of a title
        self._today = site_date()

    def settle(self, games: Sequence[Written]) -> list[Problem]:
        """Look at the dates of a whole file, and return what has to be asked about them."""
        self.undated = sum(not game.date for game in games)
        self.titled = sum(not game.has_own_date for game in games) - self.undated
        cells = list(dict.fromkeys(map(self._cell, games)))
        if (guessed := dates.order_of(cells)) is None:
            self.in_doubt = dates.in_doubt(cells)
        self.order = self.order or guessed
        problems = []
        if self.in_doubt and not self.order:
            cell, *readings = self.in_doubt
            both = or_list(date_format(day, "MONTH_DAY_FORMAT") for day in readings)
            cause = gettext("The date %(cell)s could be %(both)s.", cell=quoted(cell), both=both)
            problems.append(Problem(cause, option="Give --dates dmy or mdy."))
        if self.undated and not self.chosen:
            first = next(game.place for game in games if not game.date)
            cause = gettext("The file does not say when the games were played.")
            if self.undated < len(games):
                cause = first.before(
                    gettext(
                        "The date is missing. Games without one: %(undated)s.",
                        undated=Number(self.undated),
                    )
                )
            problems.append(Problem(cause, option="Give their day, as in --date 2025-03-14."))
        elif self.chosen:
            try:
                self._read(self.chosen)
            except BadMessage as refusal:
                problems.append(Problem(refusal.message))
                self.chosen = ""
        return problems

    def day(self, game: Written) -> date | None:
        """Return a game's day, or None while `settle` has a question about it."""
        day = self._read(cell) if (cell := self._cell(game)) else None
        return day if self.order else None

    def _cell(self, game: Written) -> str:
        is_replaced = not game.has_own_date and not self.undated
        return self.chosen or game.date if is_replaced or not game.date else game.date

    def _read(self, cell: str) -> date:
        day = dates.read(cell, self.order or "dmy")
        if self.order and day > self._today:
            raise BadMessage(gettext("The date %(cell)s is in the future.", cell=quoted(cell)))
        if day < days.EARLIEST:
            raise BadMessage(
                gettext(
                    "The date %(cell)s is before %(year)s.",
                    cell=quoted(cell),
                    year=days.EARLIEST.year,
                )
            )
        return day
