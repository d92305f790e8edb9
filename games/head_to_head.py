"""Counts two players' score against each other."""

from dataclasses import dataclass

from django.db.models import Count

from chessdada.web.viewer import Viewer
from games.models import Game
from games.rules.terms import Color

# This is built once, since building a query takes longer than running it.
_COUNTS = Game.objects.filter(voided=False).values_list("white", "result").annotate(Count("id"))


@dataclass(frozen=True)
class Score:
    """One player's results."""

    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    @property
    def percentage(self) -> int:
        return round(100 * self.points / self.games)

    def plus(self, color: Color, result: str, times: int = 1) -> "Score":
        """Return this score with a result of games in which the player had `color`."""
        return Score(
            self.wins + times * (result == color.wins),
            self.draws + times * (result == "1/2-1/2"),
            self.losses + times * (result == color.other.wins),
        )


def score(viewer: Viewer, player: int, opponent: int, without: str = "") -> Score:
    """Return a player's score against an opponent, in the games that a viewer sees.

    Voided games are left out, and so is the game whose id is `without`.
    """
    both, total = (player, opponent), Score()
    between = _COUNTS.filter(white__in=both, black__in=both)
    if viewer.player not in both:
        between = between.filter(viewer.group_is_seen())
    for white, result, times in between.exclude(id=without) if without else between:
        total = total.plus(Color.WHITE if white == player else Color.BLACK, result, times)
    return total
