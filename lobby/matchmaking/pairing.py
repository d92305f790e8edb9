"""Decides who in a queue plays whom. It is pure, and every time is in milliseconds."""

import heapq
import math
from bisect import bisect_left
from collections import OrderedDict, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, takewhile
from typing import NamedTuple

# The rating gap that a player accepts starts here, doubles as they wait, and then has no limit.
FIRST_GAP = 100
DOUBLES_EVERY_MS = 2000
ANYONE_AFTER_MS = 7000
# Two who have just played wait this long, in case someone else comes.
REPEAT_AFTER_MS = 3000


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
    is_away: bool = False
    is_asked: bool = False  # to come back
    opponent_is_asked: bool = False


class Plan(NamedTuple):
    """What is to be done for some waiters. Those whose games cannot start are given by table."""

    games: list[tuple[Waiter, Waiter]]
    to_ask: list[str]
    opponent_is_asked: dict[str, bool]  # only where that has changed


def accepted_gap(waited: int) -> float:
    return math.inf if waited >= ANYONE_AFTER_MS else FIRST_GAP * 2 ** (waited / DOUBLES_EVERY_MS)


def plan(pools: Iterable[Sequence[Waiter]], now: int) -> Plan:
    """Pair those who are there. Only if nobody else fits is someone who is away called back."""
    found = Plan([], [], {})
    for pool in pools:
        games = list(pairs([each for each in pool if not each.is_away], now))
        found.games.extend(games)
        seated = {each.player for game in games for each in game}
        left, promised = [each for each in pool if each.player not in seated], set()
        for pair in pairs(left, now) if any(each.is_away for each in left) else ():
            for me, other in (pair, pair[::-1]):
                # Of two who are away, one who has come and gone again waits for the other's answer.
                if me.is_away and not me.is_asked and not (other.is_away and other.is_asked):
                    found.to_ask.append(me.table)
                if other.is_away and me.since is not None:
                    promised.add(me.table)
        for each in left:
            if each.opponent_is_asked != (each.table in promised):
                found.opponent_is_asked[each.table] = not each.opponent_is_asked
    return found


def pairs(waiters: Sequence[Waiter], now: int) -> Iterator[tuple[Waiter, Waiter]]:
    """Yield pairs, of which the first is in the queue. Whoever has waited longest chooses first."""
    free = _Free(waiters)
    queue = sorted((each.since, each.player, each) for each in waiters if each.since is not None)
    for since, _, me in queue:
        if me in free and (other := _closest_fresh(me, free, accepted_gap(now - since))):
            yield free.pop(me), free.pop(other)
    for since, _, me in queue:
        if me in free and (other := _second_choice(me, free, now - since)):
            yield free.pop(me), free.pop(other)


class _Free:
    """The waiters who are not paired yet, by rating, so that the closest is found at once."""

    def __init__(self, waiters: Sequence[Waiter]) -> None:
        self._places = {waiter.player: place for place, waiter in enumerate(waiters)}
        self._rated: dict[int, OrderedDict[int, Waiter]] = defaultdict(OrderedDict)
        for waiter in waiters:
            self._rated[waiter.rating][waiter.player] = waiter
        self._ratings = sorted(self._rated)

    def __contains__(self, waiter: Waiter) -> bool:
        return waiter.player in self._places

    def pop(self, waiter: Waiter) -> Waiter:
        del self._places[waiter.player], self._rated[waiter.rating][waiter.player]
        if not self._rated[waiter.rating]:
            del self._ratings[bisect_left(self._ratings, waiter.rating)]
        return waiter

    def around(self, rating: int, gap: float = math.inf) -> Iterator[Waiter]:
        """Yield those within `gap` of a rating, closest first, and then in their first order."""
        ratings = self._ratings
        above = bisect_left(ratings, rating)
        upwards = (ratings[index] for index in range(above, len(ratings)))
        downwards = (ratings[index] for index in reversed(range(above)))

        def order(waiter: Waiter) -> tuple[int, int]:
            return abs(waiter.rating - rating), self._places[waiter.player]

        sides = [
            chain.from_iterable(self._rated[each].values() for each in side)
            for side in (upwards, downwards)
        ]
        return takewhile(lambda waiter: order(waiter)[0] <= gap, heapq.merge(*sides, key=order))


def _closest_fresh(me: Waiter, free: _Free, gap: float = math.inf) -> Waiter | None:
    """Return the closest waiter who fits and is not a repeat of the last game."""
    near = free.around(me.rating, gap)
    return next((other for other in near if _fit(me, other) and not _is_repeat(me, other)), None)


def _second_choice(me: Waiter, free: _Free, waited: int) -> Waiter | None:
    """Return a last opponent to play again, if nobody else is left for either of the two."""
    if waited < REPEAT_AFTER_MS or _closest_fresh(me, free):
        return None
    fitting = (other for other in free.around(me.rating) if _fit(me, other))
    return next((other for other in fitting if not _closest_fresh(other, free)), None)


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
