"""A player's expected score against a range of opponents, for drawing."""

import math
from dataclasses import dataclass

from ratings.calculators import methods

MIN_REACH = 800
TICKS_A_SIDE = 2
POINTS_A_SIDE = 80


@dataclass(frozen=True)
class CurvePoint:
    opponent: int
    formula: float
    fide: float


@dataclass(frozen=True)
class Curve:
    points: list[CurvePoint]
    ticks: list[int]
    game: CurvePoint


def around(rating: int, opponent: int) -> Curve:
    """The curve is centred on the player, and reaches at least as far as this opponent."""

    def point(other: int) -> CurvePoint:
        formula = methods.expected(rating, other, "formula")
        return CurvePoint(other, float(formula), float(methods.expected(rating, other, "fide")))

    reach = MIN_REACH * max(1, math.ceil(abs(opponent - rating) / MIN_REACH))

    def spaced(a_side: int) -> list[int]:
        others = range(rating - reach, rating + reach + 1, reach // a_side)
        return [other for other in others if other >= 0]

    others = sorted({*spaced(POINTS_A_SIDE), opponent})
    return Curve([point(other) for other in others], spaced(TICKS_A_SIDE), point(opponent))
