"""Finds games that look thrown. This is pure: it reads plain records, and only points them out.

Each pattern keeps a tally over the games that it concerns. A short game adds to it and a real one
takes away, so a burst stands out in a long history, and the odd quick mate never adds up.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from games.rules.terms import Reason

SHORT_MOVES = 12
NEW_GAMES = 5  # A player is new until they have completed this many rated games.
OUTCLASSED = 500  # Beating someone rated this much lower earns 2 points at most, so feeds nobody.
# Anyone can be mated, flagged or cut off early. These endings are chosen.
CHOSEN = (Reason.RESIGNATION, Reason.LEFT, Reason.AGREEMENT, Reason.REPETITION)
CHOSEN_WEIGHT, OTHER_WEIGHT = 2, 1


class Pattern(StrEnum):
    PAIR = auto()
    FEEDING = auto()
    LOSING_RUN = auto()


class Bar(NamedTuple):
    tally: int  # from which it is flagged
    relief: int  # what any other game takes off
    opponents: int  # With fewer, it is a matter for the pairs.


BARS = {
    Pattern.PAIR: Bar(tally=8, relief=1, opponents=1),
    Pattern.FEEDING: Bar(tally=8, relief=2, opponents=3),
    Pattern.LOSING_RUN: Bar(tally=10, relief=2, opponents=2),
}


class Record(NamedTuple):
    """A rated game that has a result."""

    id: str
    white: int
    black: int
    white_rating: int  # at the start
    black_rating: int
    white_games: int  # completed before this one
    black_games: int
    result: str
    reason: str
    plies: int

    @property
    def moves(self) -> int:
        return (self.plies + 1) // 2

    @property
    def weight(self) -> int:
        if self.moves > SHORT_MOVES:
            return 0
        return CHOSEN_WEIGHT if self.reason in CHOSEN else OTHER_WEIGHT


class Finding(NamedTuple):
    pattern: Pattern
    players: tuple[int, ...]  # the pair, the one who was fed, or the one who kept losing
    games: list[Record]  # the short ones that raised the tally, oldest first
    out_of: int  # the games that the pattern concerns, short or not


@dataclass(slots=True)
class _Tally:
    seen: int = 0
    level: int = 0
    peak: int = 0  # since the level was last at nothing
    pending: list[Record] = field(default_factory=list)
    evidence: list[Record] = field(default_factory=list)

    def take(self, game: Record, weight: int, bar: Bar) -> None:
        self.seen += 1
        self.level = max(0, self.level + (weight or -bar.relief))
        if not self.level:
            self.peak = 0
            self.pending.clear()
        elif weight:
            self.pending.append(game)
            # Only a new peak counts, or a flagged burst would drag in later, innocent games.
            if self.level >= max(self.peak, bar.tally):
                self.evidence += self.pending
                self.pending.clear()
            self.peak = max(self.peak, self.level)


def find(games: Iterable[Record]) -> list[Finding]:
    """Give it games oldest first; it keeps only short ones. The most evidence comes first."""
    tallies: dict[tuple[Pattern, tuple[int, ...]], _Tally] = defaultdict(_Tally)
    for game in games:
        for pattern, players, weight in _bearings(game):
            tallies[pattern, players].take(game, weight, BARS[pattern])
    findings = [
        Finding(pattern, players, tally.evidence, tally.seen)
        for (pattern, players), tally in tallies.items()
        if len(_everyone(tally.evidence)) > BARS[pattern].opponents
    ]
    return sorted(findings, key=lambda finding: -len(finding.games))


def _bearings(game: Record) -> Iterator[tuple[Pattern, tuple[int, ...], int]]:
    """The tallies that a game bears on, each with what it adds."""
    yield Pattern.PAIR, tuple(sorted((game.white, game.black))), game.weight
    gap = game.white_rating - game.black_rating
    for player, wins, loses, above, opponents_games in (
        (game.white, "1-0", "0-1", gap, game.black_games),
        (game.black, "0-1", "1-0", -gap, game.white_games),
    ):
        yield Pattern.LOSING_RUN, (player,), game.weight if game.result == loses else 0
        if opponents_games < NEW_GAMES and above < OUTCLASSED:
            yield Pattern.FEEDING, (player,), game.weight if game.result == wins else 0


def _everyone(games: list[Record]) -> set[int]:
    return {player for game in games for player in (game.white, game.black)}
