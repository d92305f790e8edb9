"""Counts two players' score against each other."""

from dataclasses import dataclass

from chessdada.db import sql
from chessdada.web.viewer import Viewer
from games.rules.terms import Color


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
    query = """
        SELECT white_id, result, group_id, count(*) FROM games_game
        WHERE white_id IN (%s, %s) AND black_id IN (%s, %s) AND NOT voided AND id != %s
        GROUP BY white_id, result, group_id
    """
    both, total = (player, opponent), Score()
    for white, result, group, times in sql.execute(query, *both, *both, without):
        if viewer.player in both or viewer.sees_group(group):
            total = total.plus(Color.WHITE if white == player else Color.BLACK, result, times)
    return total
