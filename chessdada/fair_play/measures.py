"""Turns judged moves into a score and a level. It is pure, and knows no player's rating.

`docs/fair-play.md` says how the numbers here were chosen, and how often they are wrong.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from chessdada.fair_play.analysis import Judged

# In a position that is further decided than this, people and engines choose alike.
OPEN_POSITIONS = range(-200, 500)
BEST_POINTS = 100
# The points of any other move, if it loses less than this many of 100 winning chances.
POINTS_BY_LOSS = {1: 60, 3: 40, 6: 20}
USUAL_SPREAD = 40  # the standard deviation of a real player's points for one move
MIN_GAMES, MIN_MOVES = 4, 30
# Someone may begin to cheat at any time, so their latest games are also judged by themselves.
LATEST_GAMES = (5, 15)
UNUSUAL_FROM, VERY_UNUSUAL_FROM = 66, 76

NOT_LOST_FROM = -100
BLUNDER = 25  # of 100 winning chances
LAST_MOVES = 2


class Level(StrEnum):
    TOO_FEW = auto()
    ORDINARY = auto()
    UNUSUAL = auto()
    VERY_UNUSUAL = auto()


class Thrown(StrEnum):
    """How a game was lost without need."""

    GIVEN_UP = auto()  # in a position that was not lost
    GIVEN_AWAY = auto()  # by a blunder in such a position, just before the end


@dataclass(frozen=True)
class Totals:
    """Sums over the moves that count. Each mean is None if there are none."""

    moves: int
    agreed: int
    lost: float
    points: float

    @property
    def agreement(self) -> float | None:
        """The share of moves that were the engine's choice."""
        return self._mean(self.agreed)

    @property
    def chances_lost(self) -> float | None:
        return self._mean(self.lost)

    @property
    def score(self) -> float | None:
        return self._mean(self.points)

    def _mean(self, total: float) -> float | None:
        return total / self.moves if self.moves else None


def chances(score: int) -> float:
    """Return the winning chances, of 100, that a score gives. The curve is Lichess's."""
    return 100 / (1 + math.exp(-0.00368208 * score))


def counts(move: Judged) -> bool:
    return not move.is_obvious and move.before in OPEN_POSITIONS


def loss(move: Judged) -> float:
    return 0 if move.played == move.best else max(0, chances(move.before) - chances(move.after))


def points(move: Judged) -> int:
    if move.played == move.best:
        return BEST_POINTS
    return next((given for most, given in POINTS_BY_LOSS.items() if loss(move) < most), 0)


def totals_of(moves: Iterable[Judged]) -> Totals:
    return added_up(
        [
            Totals(1, each.played == each.best, loss(each), points(each))
            for each in moves
            if counts(each)
        ]
    )


def added_up(parts: Sequence[Totals]) -> Totals:
    return Totals(*(sum(getattr(part, name) for part in parts) for name in Totals.__match_args__))


def cautious_score(games: Sequence[Totals]) -> float | None:
    """Return a player's score less an allowance for luck, or None if there is too little to tell.

    The games come latest first. It is the highest such score, of all games or of the latest.
    """
    runs = [added_up(games[:count]) for count in (*LATEST_GAMES, len(games))]
    scores = [
        run.points / run.moves - USUAL_SPREAD / math.sqrt(run.moves)
        for run in runs
        if run.moves >= MIN_MOVES and len(games) >= MIN_GAMES
    ]
    return max(scores, default=None)


def level_of(cautious_score: float | None) -> Level:
    if cautious_score is None:
        return Level.TOO_FEW
    if cautious_score >= VERY_UNUSUAL_FROM:
        return Level.VERY_UNUSUAL
    return Level.UNUSUAL if cautious_score >= UNUSUAL_FROM else Level.ORDINARY


def thrown(losers_moves: Sequence[Judged], last_move: Judged) -> Thrown | None:
    """Say whether a game was lost without need. `last_move` is the game's, by either side."""
    if (last_move.after if last_move in losers_moves else -last_move.after) >= NOT_LOST_FROM:
        return Thrown.GIVEN_UP
    last = losers_moves[-LAST_MOVES:]
    if any(move.before >= NOT_LOST_FROM and loss(move) >= BLUNDER for move in last):
        return Thrown.GIVEN_AWAY
    return None
