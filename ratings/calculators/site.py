"""Works out what each result would do to a rating here, using the code that rates games."""

from dataclasses import dataclass

from chessdada.players.bands import is_provisional
from ratings import elo


@dataclass(frozen=True)
class Outcome:
    """What one result would do to the rating."""

    score: float
    exact: float
    due: int  # the change before the floor
    change: int
    new_rating: int


@dataclass(frozen=True)
class StakeWorking:
    """The arithmetic behind a game's stake."""

    k: int
    provisional: bool
    expected: float
    outcomes: list[Outcome]  # of a win, a draw and a loss


def working(rating: int, games: int, opponent: int) -> StakeWorking:
    """Work out the change for a win, a draw and a loss, after `games` rated games."""
    k, expected = elo.k_factor(games), elo.expected(rating, opponent)

    def outcome(score: float) -> Outcome:
        due = elo.change(rating, opponent, k, score)
        change = elo.above_floor(rating, due)
        return Outcome(score, k * (score - expected), due, change, rating + change)

    outcomes = [outcome(score) for score in (elo.WIN, elo.DRAW, elo.LOSS)]
    return StakeWorking(k, is_provisional(games), expected, outcomes)
