"""Finds games that look thrown. It is pure: it reads plain records, and only reports them.

Each pattern keeps a tally over the games that it concerns. A game that is short, or that the engine
found to be lost without need, adds to it, and a real one takes away. So a burst stands out in a
long history, and the odd quick mate never adds up.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from chessdada.fair_play.measures import Thrown
from games.rules.terms import Reason

SHORT_MOVES = 12
NEW_GAMES = 5  # A player is new until they have completed this many rated games.
# Beating someone rated this much lower earns at most 2 points, so it is not counted as feeding.
OUTCLASSED_GAP = 500
# Anyone can be mated, flagged or cut off early, but these endings are the players' choice.
VOLUNTARY_ENDINGS = (Reason.RESIGNATION, Reason.LEFT, Reason.AGREEMENT, Reason.REPETITION)
VOLUNTARY_WEIGHT, OTHER_WEIGHT = 2, 1
# What a longer game adds, unless its winner was rated this much higher. Much weaker players blunder
# and despair honestly, and beating them earns little.
THROWN: dict[str, tuple[int, int]] = {Thrown.GIVEN_UP: (2, 400), Thrown.GIVEN_AWAY: (1, 200)}


class Pattern(StrEnum):
    """A kind of suspicious run of short or thrown games.

    `PAIR` is between the same two players. `FEEDING` is one player's wins against new accounts.
    `LOSING_RUN` is one player's losses.
    """

    PAIR = auto()
    FEEDING = auto()
    LOSING_RUN = auto()


class Threshold(NamedTuple):
    """Holds the numbers that decide when a pattern is reported."""

    tally: int  # the tally at which games are flagged
    relief: int  # what any other game takes off
    opponents: int  # the fewest opponents; a run against fewer is left to `Pattern.PAIR`


THRESHOLDS = {
    Pattern.PAIR: Threshold(tally=8, relief=1, opponents=1),
    Pattern.FEEDING: Threshold(tally=8, relief=2, opponents=3),
    Pattern.LOSING_RUN: Threshold(tally=10, relief=2, opponents=2),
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
    thrown: str | None = None  # a `Thrown`, if the game has been reviewed and was lost in that way

    @property
    def moves(self) -> int:
        return (self.plies + 1) // 2

    @property
    def weight(self) -> int:
        """How much the game adds to a tally. It is 0 unless the game is short or looks thrown."""
        is_voluntary = self.reason in VOLUNTARY_ENDINGS
        if self.moves <= SHORT_MOVES:
            return VOLUNTARY_WEIGHT if is_voluntary else OTHER_WEIGHT
        if not (is_voluntary and self.thrown):
            return 0
        lead = (self.white_rating - self.black_rating) * (1 if self.result == "1-0" else -1)
        weight, gap = THROWN[self.thrown]
        return weight if lead < gap else 0


class Finding(NamedTuple):
    """Holds the games that match a pattern, and the players whom it concerns."""

    pattern: Pattern
    players: tuple[int, ...]  # the pair, the one who was fed, or the one who kept losing
    games: list[Record]  # those that raised the tally, oldest first
    out_of: int  # the games that the pattern concerns, flagged or not


@dataclass(slots=True)
class _Tally:
    """Keeps the running score of one pattern for one player or pair."""

    seen: int = 0
    level: int = 0
    peak: int = 0  # the highest level since it was last 0
    pending: list[Record] = field(default_factory=list)
    evidence: list[Record] = field(default_factory=list)

    def add(self, game: Record, weight: int, threshold: Threshold) -> None:
        """Count a game, and keep its burst of games as evidence once over the threshold."""
        self.seen += 1
        self.level = max(0, self.level + (weight or -threshold.relief))
        if not self.level:
            self.peak = 0
            self.pending.clear()
        elif weight:
            self.pending.append(game)
            # Only a new peak counts, or a flagged burst would drag in later, innocent games.
            if self.level >= max(self.peak, threshold.tally):
                self.evidence += self.pending
                self.pending.clear()
            self.peak = max(self.peak, self.level)


def find(games: Iterable[Record]) -> list[Finding]:
    """Return the findings in `games`, those with the most evidence first.

    The games must come oldest first. Only those that add to a tally are kept in memory.
    """
    tallies: dict[tuple[Pattern, tuple[int, ...]], _Tally] = defaultdict(_Tally)
    for game in games:
        for pattern, players, weight in _contributions(game):
            tallies[pattern, players].add(game, weight, THRESHOLDS[pattern])
    findings = [
        Finding(pattern, players, tally.evidence, tally.seen)
        for (pattern, players), tally in tallies.items()
        if len(_players_in(tally.evidence)) > THRESHOLDS[pattern].opponents
    ]
    return sorted(findings, key=lambda finding: -len(finding.games))


def _contributions(game: Record) -> Iterator[tuple[Pattern, tuple[int, ...], int]]:
    """Yield the pattern and players of each tally that a game affects, with the weight it adds."""
    yield Pattern.PAIR, tuple(sorted((game.white, game.black))), game.weight
    gap = game.white_rating - game.black_rating
    for player, wins, loses, above, opponents_games in (
        (game.white, "1-0", "0-1", gap, game.black_games),
        (game.black, "0-1", "1-0", -gap, game.white_games),
    ):
        yield Pattern.LOSING_RUN, (player,), game.weight if game.result == loses else 0
        if opponents_games < NEW_GAMES and above < OUTCLASSED_GAP:
            yield Pattern.FEEDING, (player,), game.weight if game.result == wins else 0


def _players_in(games: list[Record]) -> set[int]:
    return {player for game in games for player in (game.white, game.black)}
