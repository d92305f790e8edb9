"""An arena's points, standings and pairing. Every time is in milliseconds."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lobby.tournaments.rules.crosstable import PLAYED, POINTS, Standing
from lobby.tournaments.rules.tiebreaks import PERFORMANCE

WINS_FOR_A_STREAK = 2
MIN_PLIES_OF_A_DRAW = 20
# A player has this long after a game to see its result, or to pause.
REST_MS = 3000
# Pairing waits until someone has been free this long, so that there are more to choose from.
GATHER_MS = 6000
# Two who have just played wait this long for anyone else, if others are playing.
REPEAT_AFTER_MS = 15_000


class Game(NamedTuple):
    white: int
    black: int
    result: str  # "" while it is being played
    plies: int | None = None  # None if the result was typed


@dataclass
class Sheet:
    """One player's games so far."""

    points: list[int] = field(default_factory=list)  # for each game
    performances: list[int] = field(default_factory=list)
    wins_in_a_row: int = 0

    @property
    def is_on_a_streak(self) -> bool:
        return self.wins_in_a_row >= WINS_FOR_A_STREAK

    @property
    def performance(self) -> int:
        return round(sum(self.performances) / len(self.performances)) if self.performances else 0

    def add(self, score: float, opponent: int, plies: int | None) -> None:
        is_too_short = score == 0.5 and plies is not None and plies < MIN_PLIES_OF_A_DRAW
        self.points.append(
            0 if is_too_short else round(2 * score) * (2 if self.is_on_a_streak else 1)
        )
        self.performances.append(round(opponent + 800 * (score - 0.5)))
        self.wins_in_a_row = self.wins_in_a_row + 1 if score == 1 else 0


def sheets(ratings: Mapping[int, int], games: Iterable[Game]) -> dict[int, Sheet]:
    """Score the games, which are in the order of their starts."""
    found = {player: Sheet() for player in ratings}
    for white, black, result, plies in games:
        if result in PLAYED:
            found[white].add(POINTS[result][0], ratings[black], plies)
            found[black].add(POINTS[result][1], ratings[white], plies)
    return found


def standings(scored: Mapping[int, Sheet]) -> list[Standing]:
    """Return the standings, best first. Players who stay level share a rank."""
    keys = {player: (sum(sheet.points), sheet.performance) for player, sheet in scored.items()}
    ranks: dict[tuple[int, int], int] = {}
    return [
        Standing(
            ranks.setdefault(key, place), player, key[0], {PERFORMANCE: key[1]}, {}, scored[player]
        )
        for place, (player, key) in enumerate(
            sorted(keys.items(), key=lambda each: each[1], reverse=True), 1
        )
    ]


class Waiter(NamedTuple):
    """A player who is free to play."""

    player: int
    waited: int
    last_opponent: int | None = None
    apart_from: frozenset[int] = frozenset()


def pairs(waiters: Sequence[Waiter], *, others_are_playing: bool) -> list[tuple[int, int]]:
    """Pair players with their neighbours. `waiters` are in the order of the standings."""
    rested = [each for each in waiters if each.waited >= REST_MS]
    if not any(each.waited >= GATHER_MS for each in rested):
        return []
    # Of an odd number, the one who came last waits. So nobody is passed over again and again.
    last_come = [min(reversed(rested), key=lambda each: each.waited)] if len(rested) % 2 else []
    found, left = _neighbours([each for each in rested if each not in last_come])
    more, left = _neighbours(left + last_come)
    found += more
    is_anyone_coming = others_are_playing or len(rested) < len(waiters) or bool(found)
    for one, other in _those_who_just_met(left):
        if exchanged := _exchange(one, other, found):
            found = exchanged
        elif not is_anyone_coming or min(one.waited, other.waited) >= REPEAT_AFTER_MS:
            found.append((one, other))
    return [(one.player, other.player) for one, other in found]


_Pairs = list[tuple[Waiter, Waiter]]


def _neighbours(waiters: Sequence[Waiter]) -> tuple[_Pairs, list[Waiter]]:
    """Pair each with the nearest before them who fits, and return those who are left too."""
    found: _Pairs = []
    left: list[Waiter] = []
    for me in waiters:
        if other := next((each for each in reversed(left) if _is_fresh(me, each)), None):
            left.remove(other)
            found.append((other, me))
        else:
            left.append(me)
    return found, left


def _those_who_just_met(left: list[Waiter]) -> Iterator[tuple[Waiter, Waiter]]:
    while left:
        me = left.pop(0)
        if other := next((each for each in left if _may_meet(me, each)), None):
            left.remove(other)
            yield me, other


def _exchange(one: Waiter, other: Waiter, found: _Pairs) -> _Pairs | None:
    """Split the lowest pair whose two can each take one of these, and return all the pairs."""
    for pair in reversed(found):
        for first, second in (pair, pair[::-1]):
            if _is_fresh(first, one) and _is_fresh(second, other):
                return [*(each for each in found if each != pair), (first, one), (second, other)]
    return None


def _may_meet(one: Waiter, other: Waiter) -> bool:
    return other.player not in one.apart_from and one.player not in other.apart_from


def _is_fresh(one: Waiter, other: Waiter) -> bool:
    is_a_repeat = one.last_opponent == other.player or other.last_opponent == one.player
    return _may_meet(one, other) and not is_a_repeat


def with_colors(found: Iterable[tuple[int, int]], games: Sequence[Game]) -> list[tuple[int, int]]:
    """Give White to whoever has had it less, or else to whoever had Black last."""
    whites = Counter(game.white for game in games)
    whites.subtract(game.black for game in games)
    had_white_last = {}
    for game in games:
        had_white_last[game.white], had_white_last[game.black] = True, False
    seated = (
        sorted(two, key=lambda each: (whites[each], had_white_last.get(each, False)))
        for two in found
    )
    return [(white, black) for white, black in seated]
