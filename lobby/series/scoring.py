"""Works out a series' points from its tournaments' standings, without any query."""

from collections import Counter
from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

# Thirds are not exact, so totals are rounded to this many places before they are compared.
DECIMALS = 6


class Place(NamedTuple):
    """A line of a tournament's standings."""

    player: int  # their id
    rank: int
    score: float


class Result(NamedTuple):
    """What a player earned in one tournament."""

    points: float
    counts: bool  # It is among their best.


def points_earned(places: Sequence[Place], place_points: Sequence[float]) -> dict[int, float]:
    """Return what each player earns from one tournament.

    Players who share a place share equally the points of all the places that they fill.
    """
    if not place_points:
        return {each.player: each.score for each in places}
    level = Counter(each.rank for each in places)
    shares = {
        rank: fsum(place_points[rank - 1 : rank - 1 + count]) / count
        for rank, count in level.items()
    }
    return {each.player: shares[each.rank] for each in places}


def keep_best(earned: Sequence[float | None], best: int | None) -> list[Result | None]:
    """Mark a player's `best` results. Of equal results, the earlier one counts.

    None stands for a tournament in which they have no result.
    """
    results = {index: points for index, points in enumerate(earned) if points is not None}
    kept = set(sorted(results, key=lambda index: -round(results[index], DECIMALS))[:best])
    return [
        None if points is None else Result(points, index in kept)
        for index, points in enumerate(earned)
    ]


def total(results: Sequence[Result | None]) -> float:
    return round(fsum(each.points for each in results if each and each.counts), DECIMALS)
