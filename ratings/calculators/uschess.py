"""Estimates a US Chess rating after an event, in one pass where the federation makes two."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from chessdada.words import gettext, gettext_lazy
from ratings.calculators import methods
from ratings.calculators.terms import Played

FLOOR = 100
MAX_EFFECTIVE_GAMES, ALL_EFFECTIVE_ABOVE = 50, 2355
K_SCALE = 800
BONUS_THRESHOLD, BONUS_SINCE = 10, 2025
MIN_GAMES_FOR_BONUS, MIN_GAMES_IN_THRESHOLD = 3, 4
SPECIAL_UP_TO_GAMES, MAX_SPECIAL_RATING = 8, 2700
CERTAIN_GAP = 400  # at which the special formula expects a win

ESTIMATE = gettext_lazy(
    "This is an estimate. US Chess rates a whole event in two passes, and has earned floors and a "
    "limit on the bonus for meeting one opponent repeatedly, which are not modelled here."
)


@dataclass(frozen=True)
class Estimate:
    """An estimated US Chess rating, with its working."""

    formula: Literal["standard", "special"]
    effective_games: float
    k: float | None  # The special formula has none.
    games: int
    score: float
    expected: float
    bonus: float
    change: float
    new_rating: float
    notes: list[str]


def rate(rating: int, prior_games: int, games: Sequence[Played]) -> Estimate:
    """Estimate the new rating: by the special formula after few games, or else the standard one."""
    effective = effective_games(rating, prior_games)
    score = sum((game.score for game in games), Fraction())
    k, bonus, notes = None, 0.0, []
    if special := prior_games <= SPECIAL_UP_TO_GAMES:
        expected = sum(_linear_expected(rating, game.opponent) for game in games)
        new = float(_special_rating(rating, Fraction(effective), games, score))
        if new > MAX_SPECIAL_RATING:
            new = MAX_SPECIAL_RATING
            notes.append(
                gettext(
                    "The special formula gives at most %(max_special_rating)s.",
                    max_special_rating=MAX_SPECIAL_RATING,
                )
            )
    else:
        expected = sum(methods.expected(rating, game.opponent, "formula") for game in games)
        k = K_SCALE / (effective + len(games))
        gained = k * float(score - expected)
        bonus = _bonus(gained, len(games))
        new = rating + gained + bonus
    if new < FLOOR:
        new = FLOOR
        notes.append(gettext("No rating falls below the floor of %(floor)s.", floor=FLOOR))
    return Estimate(
        formula="special" if special else "standard",
        effective_games=effective,
        k=k,
        games=len(games),
        score=float(score),
        expected=float(expected),
        bonus=bonus,
        change=new - rating,
        new_rating=new,
        notes=[*notes, str(ESTIMATE)],
    )


def effective_games(rating: int, prior_games: int) -> float:
    """Return how many games the old rating counts as. A lower rating counts as fewer."""
    if rating > ALL_EFFECTIVE_ABOVE:
        return min(prior_games, MAX_EFFECTIVE_GAMES)
    spread = math.sqrt(0.662 + 0.00000739 * (2569 - rating) ** 2)
    return min(prior_games, MAX_EFFECTIVE_GAMES / spread)


def _bonus(gained: float, games: int) -> float:
    """Return the bonus points for a gain above the threshold for this many games."""
    if games < MIN_GAMES_FOR_BONUS:
        return 0.0
    return max(0.0, gained - BONUS_THRESHOLD * math.sqrt(max(games, MIN_GAMES_IN_THRESHOLD)))


def _linear_expected(rating: int, opponent: int) -> Fraction:
    """Return the special formula's expected score, which is linear in the rating gap."""
    return Fraction(min(max(rating - opponent + CERTAIN_GAP, 0), 2 * CERTAIN_GAP), 2 * CERTAIN_GAP)


def _special_rating(
    rating: int, weight: Fraction, games: Sequence[Played], score: Fraction
) -> Fraction:
    """Find the rating nearest to the old one at which the expected score equals the real one."""

    def excess(at: int) -> Fraction:
        event = sum(_linear_expected(at, game.opponent) for game in games)
        return weight * _linear_expected(at, rating) + event - (score + weight / 2)

    if excess(rating) == 0:
        return Fraction(rating)
    # The excess never falls as the rating rises, and is straight between whole ratings.
    direction = 1 if excess(rating) < 0 else -1
    reach = max(abs(game.opponent - rating) for game in games) + CERTAIN_GAP
    steps = bisect_left(
        range(reach + 1), True, key=lambda n: direction * excess(rating + direction * n) >= 0
    )
    past, short = rating + direction * steps, rating + direction * (steps - 1)
    return short + direction * excess(short) / (excess(short) - excess(past))
