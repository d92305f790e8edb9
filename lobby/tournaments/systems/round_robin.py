"""The round robin, in which everyone meets everyone, in the order of the Berger tables."""

from functools import cached_property
from typing import ClassVar

from chessdada.words import Text, gettext_lazy
from games.rules.terms import Color
from lobby.tournaments.rules import fide
from lobby.tournaments.rules.crosstable import Pair, Task
from lobby.tournaments.rules.tiebreaks import BUCHHOLZ
from lobby.tournaments.systems.base import Control, System


class RoundRobin(System):
    key, name = "round_robin", gettext_lazy("Round robin")
    about = gettext_lazy("Everyone plays everyone. It suits a small field.")
    max_players = 30
    settings = ("double", "play", "tiebreaks")
    usual_tiebreaks = ("DE", "WIN", "SB")
    refused_tiebreaks = BUCHHOLZ
    tiebreak_rules = fide.FIXED_PAIRINGS
    first_colors = (Color.WHITE,)
    refuses: ClassVar[dict[Control, Text]] = {
        "byes": gettext_lazy("A round robin has no byes."),
        "keeping_apart": gettext_lazy("In a round robin everyone meets."),
        "late_entries": gettext_lazy("A round robin takes no entries once it has started."),
        "changing_rounds": gettext_lazy("The rounds of a round robin cannot be changed."),
    }

    @property
    def rounds_overlap(self) -> bool:
        return not self.way.is_simultaneous

    def begin(self, now: int) -> list[list[Pair]]:
        schedule = self._schedule(len(self.entrants))
        self.tournament.rounds = len(schedule)
        return schedule if self.rounds_overlap else super().begin(now)

    def pair(self, task: Task, *, allow_rematches: bool) -> list[Pair]:
        return self._schedule(len(task.crosstable.ratings))[task.round - 1]

    def _schedule(self, players: int) -> list[list[Pair]]:
        first_is_white = self.tournament.first_color == Color.WHITE
        return fide.berger(players, double=self.tournament.double, first_is_white=first_is_white)

    def on_finish(self) -> None:
        stayed = [self.entrant(number).id for number in self.present]
        self.tournament.entrants.exclude(id__in=stayed).update(missed_the_finish=True)

    @cached_property
    def left_out(self) -> frozenset[int]:
        """The starting numbers of those who left before half of their games.

        By FIDE's General Regulations 6.6, their results are rated but do not count in standings.
        """
        games_each = (len(self.entrants) - 1) * (2 if self.tournament.double else 1)
        return frozenset(
            number
            for number in self.crosstable.played_under_half(games_each)
            if self.entrant(number).missed_the_finish
            or (self.tournament.is_running and number not in self.present)
        )

    def crosstable_columns(self) -> range:
        return range(1, len(self.entrants) + 1)

    def crosstable_cell(self, round: int, rival: int, color: str, sign: str) -> tuple[int, str]:
        return rival, sign
