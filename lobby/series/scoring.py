"""Works out a series' points from its tournaments' standings, without any query."""

from collections import Counter
from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

from lobby.tournaments.rules.crosstable import Standing

# Thirds are not exact, so totals are rounded to this many places before they are compared.
DECIMALS = 6


class Result(NamedTuple):
    """What a player earned in one tournament."""

    points: float
    counts: bool  # It is among their best.


def points_earned(standings: Sequence[Standing], place_points: Sequence[float]) -> list[float]:
    """Return what each line of a tournament's standings earns.

    Players who share a place share equally the points of all the places that they fill.
    """
    if not place_points:
        return [each.points for each in standings]
    level = Counter(each.rank for each in standings)
    shares = {
        rank: fsum(place_points[rank - 1 : rank - 1 + count]) / count
        for rank, count in level.items()
    }
    return [shares[each.rank] for each in standings]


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
