"""Calculates a player's expected score against a range of opponents, for a chart."""

import math
from dataclasses import dataclass

from ratings.calculators import methods

MIN_REACH = 800
TICKS_PER_SIDE = 2
POINTS_PER_SIDE = 80


@dataclass(frozen=True)
class CurvePoint:
    """The expected score against one rating, by the formula and by FIDE's table."""

    opponent: int
    formula: float
    fide: float


@dataclass(frozen=True)
class Curve:
    """The points of the curve, the ratings to label on its axis, and the point for this game."""

    points: list[CurvePoint]
    ticks: list[int]
    game: CurvePoint


def around(rating: int, opponent: int) -> Curve:
    """Return a curve that is centred on `rating`, and reaches at least as far as `opponent`."""

    def point(other: int) -> CurvePoint:
        formula = methods.expected(rating, other, "formula")
        return CurvePoint(other, float(formula), float(methods.expected(rating, other, "fide")))

    reach = MIN_REACH * max(1, math.ceil(abs(opponent - rating) / MIN_REACH))

    def spaced(per_side: int) -> list[int]:
        others = range(rating - reach, rating + reach + 1, reach // per_side)
        return [other for other in others if other >= 0]

    others = sorted({*spaced(POINTS_PER_SIDE), opponent})
    return Curve([point(other) for other in others], spaced(TICKS_PER_SIDE), point(opponent))
