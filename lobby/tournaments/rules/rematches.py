"""Pairs a Swiss round that FIDE's rules cannot, with as few rematches as there can be."""

from collections import Counter
from itertools import combinations

from lobby.tournaments.rules import fide
from lobby.tournaments.rules.crosstable import PLAYED, Pair, Task

BYE = 0
# One more rematch, or a second bye, costs more than any differences in points.
REPEAT_COST = 1_000_000


def if_needed(task: Task) -> list[Pair] | None:
    """Return FIDE's pairing if there is one, and otherwise one with rematches."""
    return fide.dutch(task) or pair(task)


def pair(task: Task) -> list[Pair] | None:
    """Return the boards in order, or None if those who are kept apart leave no way."""
    import networkx  # Most sites never need it.

    crosstable, points = task.crosstable, task.crosstable.points() | {BYE: -1}
    played = [each for each in crosstable.pairings if each.result in PLAYED]
    met = Counter(frozenset((each.white, each.black or BYE)) for each in played)
    whites = Counter(each.white for each in played if each.black)
    whites.subtract(each.black for each in played if each.black)
    had_white = {frozenset((each.white, each.black)): each.white for each in played}

    graph, apart = networkx.Graph(), set(map(frozenset, task.apart))
    for two in combinations([*task.present, *[BYE] * (len(task.present) % 2)], 2):
        if frozenset(two) not in apart:
            gap = round(2 * (points[two[0]] - points[two[1]]))
            graph.add_edge(*two, weight=REPEAT_COST * met[frozenset(two)] ** 2 + gap**2)

    def seated(two: tuple[int, int]) -> Pair:
        if BYE in two:
            return max(two), None
        last = had_white.get(frozenset(two))
        white, black = sorted(two, key=lambda each: (each == last, whites[each], each))
        return white, black

    def board_order(each: Pair) -> tuple[bool, float, int]:
        return not each[1], -max(points[player or BYE] for player in each), each[0]

    pairs = sorted(map(seated, networkx.min_weight_matching(graph)), key=board_order)
    return pairs if len(task.present) > 1 and task.is_answered_by(pairs) else None
