"""What every calculator is asked about: games, the bounds on them, and the ways to rate them."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from chessdada.players.standing import FLOOR, MOST_TYPED

LOWEST, HIGHEST = FLOOR, MOST_TYPED
MOST_K = 100
MOST_GAMES = 700  # With more, FIDE's limit on a period would leave no K at all.
MOST_PAST_GAMES = 1_000_000

WIN, DRAW, LOSS = Fraction(1), Fraction(1, 2), Fraction(0)

Color = Literal["white", "black"]
Method = Literal["formula", "fide"]


@dataclass(frozen=True)
class Played:
    opponent: int
    score: Fraction


def rounded(value: Fraction) -> int:
    """Halves go away from zero, where Python's `round` sends them to the even side."""
    size = math.floor(abs(value) + Fraction(1, 2))
    return size if value >= 0 else -size
