"""Pairs a list of players from the top, so that nobody further down is left without an opponent.

Trying pairs and going back can take exponential time. This keeps one complete pairing instead, and
repairs it with Edmonds' blossom search after each choice. networkx cannot repair a matching, and
takes seconds to find one for 300 players.
"""

from collections.abc import Mapping, Sequence, Set

Barred = Mapping[int, Set[int]]  # for each player, those whom they must not meet


def from_the_top(players: Sequence[int], barred: Barred) -> list[tuple[int, int]] | None:
    """Give each player in turn the first opponent that leaves a pairing for everyone else.

    Return None if there is no way to pair them all.
    """
    rest, pairs = list(players), []
    mates: dict[int, int] = {}
    if not all(each in mates or _Search(each, rest, barred, mates).run() for each in rest):
        return None
    while rest:
        first = rest.pop(0)
        for second in (each for each in rest if each not in barred[first]):
            others = [each for each in rest if each != second]
            kept = {one: mates[one] for one in others if mates[one] not in (first, second)}
            if mates[first] == second or _Search(mates[first], others, barred, kept).run():
                break  # The present mate ends this loop, if nobody before them does.
        pairs.append((first, second))
        rest, mates = others, kept
    return pairs


class _Search:
    """Looks for a chain of changes to `mates` that also gives an opponent to `root`."""

    def __init__(self, root: int, players: list[int], barred: Barred, mates: dict[int, int]):
        self.players, self.barred, self.mates = players, barred, mates
        self.queue, self.queued = [root], {root}
        self.reached_from: dict[int, int] = {}
        # The players of an odd cycle act as one, which is the cycle's base.
        self.base = {each: each for each in players}

    def run(self) -> bool:
        """Change `mates` and return True, or else leave it as it is."""
        for one in self.queue:
            for other in self.players:
                if other in self.barred[one] or self.base[one] == self.base[other]:
                    continue
                if other in self.queued:
                    self._merge_cycle(one, other)
                elif other not in self.reached_from:
                    self.reached_from[other] = one
                    if other not in self.mates:
                        self._change_along_chain(other)
                        return True
                    self._enqueue(self.mates[other])
        return False

    def _enqueue(self, player: int) -> None:
        if player not in self.queued:
            self.queued.add(player)
            self.queue.append(player)

    def _change_along_chain(self, player: int | None) -> None:
        while player is not None:
            before = self.reached_from[player]
            displaced = self.mates.get(before)
            self.mates[player], self.mates[before] = before, player
            player = displaced

    def _bases_to_root(self, player: int) -> list[int]:
        bases = [self.base[player]]
        while bases[-1] in self.mates:
            bases.append(self.base[self.reached_from[self.mates[bases[-1]]]])
        return bases

    def _merge_cycle(self, one: int, other: int) -> None:
        above_one, merged = set(self._bases_to_root(one)), set()
        base = next(each for each in self._bases_to_root(other) if each in above_one)
        for player, across in ((one, other), (other, one)):
            while self.base[player] != base:
                mate = self.mates[player]
                merged |= {self.base[player], self.base[mate]}
                self.reached_from[player] = across
                player, across = self.reached_from[mate], mate
        for player in self.players:
            if self.base[player] in merged:
                self.base[player] = base
                self._enqueue(player)
