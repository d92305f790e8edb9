"""Decides who in a queue plays whom. It is pure, and every time is in milliseconds."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

# The rating gap that a player accepts starts here, doubles as they wait, and then has no limit.
FIRST_GAP = 100
DOUBLES_EVERY = 2000
ANYONE_AFTER = 7000
# Two who have just played wait this long, in case someone else comes.
REPEAT_AFTER = 3000


class Waiter(NamedTuple):
    """A player in the queue or, with no `since`, the host of an open table on the same terms."""

    player: int
    table: str
    rating: int
    since: int | None
    last_opponent: int | None = None
    apart_from: frozenset[int] = frozenset()
    lowest: float = -math.inf
    highest: float = math.inf


def accepted_gap(waited: int) -> float:
    return math.inf if waited >= ANYONE_AFTER else FIRST_GAP * 2 ** (waited / DOUBLES_EVERY)


def pairs(waiters: Sequence[Waiter], now: int) -> Iterator[tuple[Waiter, Waiter]]:
    """Whoever has waited longest chooses first. The first of each pair is always in the queue."""
    free = {waiter.player: waiter for waiter in waiters}
    queue = sorted((each.since, each.player) for each in waiters if each.since is not None)
    for allow_repeats in (False, True):
        for since, player in queue:
            if player in free and (
                other := _choice(free[player], free, now - since, allow_repeats)
            ):
                yield free.pop(player), free.pop(other.player)


def _choice(me: Waiter, free: dict[int, Waiter], waited: int, allow_repeats: bool) -> Waiter | None:
    fitting = [other for other in free.values() if _fit(me, other)]
    if fresh := [other for other in fitting if not _is_repeat(me, other)]:
        closest = min(fresh, key=lambda other: abs(other.rating - me.rating))
        return closest if abs(closest.rating - me.rating) <= accepted_gap(waited) else None
    if allow_repeats and waited >= REPEAT_AFTER:
        return next((other for other in fitting if not _has_another(other, me, free)), None)
    return None


def _has_another(waiter: Waiter, last: Waiter, free: dict[int, Waiter]) -> bool:
    return any(
        other is not last and _fit(waiter, other) and not _is_repeat(waiter, other)
        for other in free.values()
    )


def _fit(one: Waiter, other: Waiter) -> bool:
    return (
        one.player != other.player
        and (one.since is not None or other.since is not None)
        and other.player not in one.apart_from
        and other.lowest <= one.rating <= other.highest
        and one.lowest <= other.rating <= one.highest
    )


def _is_repeat(one: Waiter, other: Waiter) -> bool:
    return one.last_opponent == other.player or other.last_opponent == one.player
