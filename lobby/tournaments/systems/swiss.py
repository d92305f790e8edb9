"""The Swiss system, which is paired by FIDE's Dutch rules."""

from functools import cached_property

from msgspec.structs import replace

from chessdada.refusal import Code, Refusal
from chessdada.words import gettext_lazy
from lobby.tournaments import pairer
from lobby.tournaments.rules.crosstable import Crosstable, Pair, Task
from lobby.tournaments.systems.base import KEPT_APART, System
from lobby.tournaments.systems.round_robin import RoundRobin

NO_LEGAL_PAIRING = gettext_lazy(
    "There is no pairing that FIDE’s rules allow. Too many have met already."
)
# With this many more players than rounds or fewer, a Swiss often runs out of legal pairings.
TOO_FEW_SPARE_PLAYERS = 3


class Swiss(System):
    key, name = "swiss", gettext_lazy("Swiss")
    about = gettext_lazy(
        "A few rounds, against players with the same score. It suits 10 or more players."
    )
    settings = (*System.settings, "bye_points")
    alternative = RoundRobin

    @cached_property
    def crosstable(self) -> Crosstable:
        """The results. After an early finish, the last round is the last that was paired."""
        found, tournament = super().crosstable, self.tournament
        return replace(found, rounds=tournament.round) if tournament.is_finished else found

    def pair_present(self, task: Task, *, allow_rematches: bool) -> list[Pair]:
        if pairs := pairer.pair(task, allow_rematches=allow_rematches):
            return pairs
        raise Refusal(Code.NO_PAIRING, KEPT_APART if allow_rematches else NO_LEGAL_PAIRING)

    def suits_a_round_robin(self) -> bool:
        most = min((self.tournament.rounds or 0) + TOO_FEW_SPARE_PLAYERS, RoundRobin.max_players)
        return 2 < len(self.entrants) <= most

    def trf_type(self) -> str:
        return "Swiss-System"
