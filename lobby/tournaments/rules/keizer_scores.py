"""Keizer's scores and places. The arithmetic is in whole numbers, so equal scores are equal."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import ceil, lcm
from typing import Literal, NamedTuple

from lobby.tournaments.rules.crosstable import PLAYED, POINTS, Crosstable, Pairing

Kind = Literal[
    "win", "draw", "loss", "open", "bye", "forfeit_win", "forfeit_loss",
    "duty", "absence", "absence_over_limit",
]  # fmt: skip
Outcome = tuple[Kind, int | None]  # what a round was for one player, and against whom

_HALVES: dict[Kind, int] = {"win": 2, "draw": 1}  # of the opponent's value
_GAMES: dict[float, Kind] = {1: "win", 0.5: "draw", 0: "loss"}
_FORFEITS: dict[float, Kind] = {1: "forfeit_win", 0: "forfeit_loss"}
_KINDS: dict[str, list[Kind]] = {
    result: [(_GAMES if result in PLAYED else _FORFEITS)[each] for each in points]
    for result, points in POINTS.items()
} | {"": ["open", "open"]}


class Scoring(NamedTuple):
    top_value: int | None = None  # By default it follows the number of entrants.
    absence_share: Fraction = Fraction(1, 3)
    bye_share: Fraction = Fraction(2, 3)
    duty_share: Fraction = Fraction(2, 3)
    absence_limit: int | None = None  # Only this many absences of a player earn anything.

    def first_value(self, players: int) -> int:
        return self.top_value or ceil(Fraction(3 * players, 2))

    def values(self, order: list[int]) -> list[int]:
        """Return what each player is worth in this order, in a list by starting number."""
        top, values = self.first_value(len(order)), [0] * (len(order) + 1)
        for place, player in enumerate(order):
            values[player] = max(1, top - place)
        return values

    @property
    def own_shares(self) -> dict[Kind, Fraction]:
        """The part of a player's own value that each kind of round without a game earns."""
        return {
            "bye": self.bye_share,
            "forfeit_win": self.bye_share,
            "duty": self.duty_share,
            "absence": self.absence_share,
        }


class Table(NamedTuple):
    """The standings after a round. Its lists of figures are by starting number."""

    order: list[int]  # the players, best first
    scores: list[Fraction]
    values: list[int]  # that the scores were worked out with


class Step(NamedTuple):
    """What one round adds to a score, which is a share of a value."""

    round: int
    kind: Kind
    opponent: int | None
    share: Fraction
    value: int

    @property
    def points(self) -> Fraction:
        return self.share * self.value


@lru_cache(maxsize=8)  # Every viewer of a page asks for the same.
def table(crosstable: Crosstable, scoring: Scoring, rounds: int) -> Table:
    """Return the table after some rounds. Each round's values come from the table before it."""
    unit = lcm(2, *(share.denominator for share in scoring.own_shares.values()))
    own_units = {kind: int(share * unit) for kind, share in scoring.own_shares.items()}
    order = list(crosstable.players)
    values = scoring.values(order)
    scores, own = [value * unit for value in values], [unit] * len(values)
    # An opponent is listed once for each half point that was scored against them.
    halves: list[list[int]] = [[] for _ in values]
    for outcomes in _rounds(crosstable, scoring, rounds):
        values = scoring.values(order)
        value_of = values.__getitem__
        for player, (kind, opponent) in outcomes.items():
            if opponent and kind in _HALVES:
                halves[player] += [opponent] * _HALVES[kind]
            else:
                own[player] += own_units.get(kind, 0)
            from_games = sum(map(value_of, halves[player])) * unit // 2
            scores[player] = own[player] * values[player] + from_games
        order.sort(key=scores.__getitem__, reverse=True)  # Equal scores keep their order.
    return Table(order, [Fraction(score, unit) for score in scores], values)


def steps(crosstable: Crosstable, scoring: Scoring, rounds: int, player: int) -> list[Step]:
    """Return what each round adds to a player's own value in the table after some rounds."""
    values, shares, found = table(crosstable, scoring, rounds).values, scoring.own_shares, []
    for round, outcomes in enumerate(_rounds(crosstable, scoring, rounds), 1):
        kind, opponent = outcomes[player]
        if opponent and kind in _HALVES:
            share, value = Fraction(_HALVES[kind], 2), values[opponent]
        else:
            share, value = shares.get(kind, Fraction(0)), values[player]
        found.append(Step(round, kind, opponent, share, value))
    return found


def _rounds(crosstable: Crosstable, scoring: Scoring, rounds: int) -> Iterator[dict[int, Outcome]]:
    """Yield every player's outcome of each round in turn. Whoever has no board was absent."""
    boards: dict[int, list[Pairing]] = defaultdict(list)
    for pairing in crosstable.pairings:
        boards[pairing.round].append(pairing)
    duties, absences = set(crosstable.duties), dict.fromkeys(crosstable.players, 0)
    limit = rounds if scoring.absence_limit is None else scoring.absence_limit
    for round in range(1, rounds + 1):
        outcomes: dict[int, Outcome] = {}
        for _, white, black, result in boards[round]:
            if black is None:
                outcomes[white] = ("bye", None)
            else:
                whites, blacks = _KINDS[result]
                outcomes[white], outcomes[black] = (whites, black), (blacks, white)
        for player in absences.keys() - outcomes.keys():
            if (round, player) in duties:
                outcomes[player] = ("duty", None)
            else:
                absences[player] += 1
                is_paid = absences[player] <= limit
                outcomes[player] = ("absence" if is_paid else "absence_over_limit", None)
        yield outcomes
