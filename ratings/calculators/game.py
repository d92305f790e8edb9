"""One game, for one K or for each of FIDE's."""

from dataclasses import dataclass

from ratings.calculators import fide, methods
from ratings.calculators.terms import Method, Played, rounded


@dataclass(frozen=True)
class ChangeByK:
    k: int
    change: float
    new_rating: int


@dataclass(frozen=True)
class RatedGame:
    score: float
    gap: int  # as it is counted
    expected: float
    rows: list[ChangeByK]
    k_reason: str | None
    notes: list[str]


def rate(
    rating: int, game: Played, factor: fide.Factor | None = None, method: Method = "formula"
) -> RatedGame:
    expected = methods.expected(rating, game.opponent, method)
    changes = {k: k * (game.score - expected) for k in ([factor.k] if factor else fide.WHO_HAS)}
    return RatedGame(
        score=float(game.score),
        gap=methods.counted_gap(rating, game.opponent, method),
        expected=float(expected),
        rows=[ChangeByK(k, float(by), rating + rounded(by)) for k, by in changes.items()],
        k_reason=factor.reason if factor else None,
        notes=methods.notes_on_gaps([(rating, game.opponent)], method),
    )
