"""Defines what the calculators share: a played game, the limits on input, and rounding."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from chessdada.files.scores import DRAW, LOSS, WIN
from chessdada.players.bands import FLOOR, MAX_TYPED
from chessdada.refusal import BadMessage
from chessdada.words import gettext_lazy

LOWEST, HIGHEST = FLOOR, MAX_TYPED
MAX_K = 100
MAX_GAMES = 700  # With more, FIDE's limit on a period would leave no K at all.
MAX_PAST_GAMES = 1_000_000
NO_GAMES = gettext_lazy("Add at least one game: an opponent’s rating, then your score.")

Color = Literal["white", "black"]
Method = Literal["formula", "fide", "fide_rapid"]  # The last is for blitz too.


@dataclass(frozen=True)
class Played:
    """A game against an opponent of this rating, with the player's score of 1, ½ or 0."""

    opponent: int
    score: Fraction

    def __post_init__(self) -> None:
        if self.score not in (WIN, DRAW, LOSS):
            raise BadMessage(f"A game's score is 1, 0.5 or 0, not {self.score!r}.", "score")
        object.__setattr__(self, "score", Fraction(self.score))  # A float would misround the sums.


def rounded(value: Fraction) -> int:
    """Round to a whole number, with halves going away from zero, unlike Python's `round`."""
    size = math.floor(abs(value) + Fraction(1, 2))
    return size if value >= 0 else -size
