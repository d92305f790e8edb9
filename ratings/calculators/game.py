"""Rates one game, for one K or for each of FIDE's."""

from dataclasses import dataclass
from fractions import Fraction

from ratings.calculators import fide, methods
from ratings.calculators.terms import Method, Played, rounded


@dataclass(frozen=True)
class ChangeByK:
    """The change in rating for one value of K."""

    k: int
    change: float
    new_rating: int


@dataclass(frozen=True)
class RatedGame:
    """One game's expected score, and the change in rating for each K."""

    score: float
    gap: int  # as it is counted
    expected: float
    rows: list[ChangeByK]
    k_reason: str | None
    notes: list[str]


def rate(
    rating: int, game: Played, factor: fide.Factor | None = None, method: Method = "formula"
) -> RatedGame:
    """Rate a game with `factor`, or with each of FIDE's values of K if it is None."""
    expected = methods.expected(rating, game.opponent, method)
    is_rated = methods.is_rated(rating, game.opponent, method)
    surplus = game.score - expected if is_rated else Fraction()
    changes = {k: k * surplus for k in ([factor.k] if factor else fide.WHO_HAS)}
    rows = [ChangeByK(k, float(by), rating + rounded(by)) for k, by in changes.items()]
    notes = (
        methods.notes_on_gaps([(rating, game.opponent)], method)
        if is_rated
        else [str(methods.TOO_WIDE)]
    )
    notes += methods.notes_on_floor(rating, min(row.new_rating for row in rows), method)
    return RatedGame(
        score=float(game.score),
        gap=methods.counted_gap(rating, game.opponent, method),
        expected=float(expected),
        rows=rows,
        k_reason=factor.reason if factor else None,
        notes=notes,
    )
