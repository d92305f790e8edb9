"""Decides whom to tell of a waiting player. It is pure, and every time is in milliseconds."""

import heapq
from collections.abc import Iterable
from typing import NamedTuple

AFTER_MS = 20_000  # how long a player waits before anyone is told
BETWEEN_ALERTS_MS = 60 * 60 * 1000  # for one member
MAX_TOLD = 5


class Candidate(NamedTuple):
    player: int
    rating: int
    told_at: int | None


def choose(candidates: Iterable[Candidate], rating: int, now: int) -> list[int]:
    """Return the few who are nearest to a rating, of those who have not been told lately."""
    rested = (
        each
        for each in candidates
        if each.told_at is None or abs(now - each.told_at) >= BETWEEN_ALERTS_MS
    )
    nearest = heapq.nsmallest(MAX_TOLD, rested, lambda each: abs(each.rating - rating))
    return [each.player for each in nearest]
