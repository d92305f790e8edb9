"""The results of a tournament that is played in rounds. Players are their starting numbers."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from msgspec import Struct

# The last three are forfeits: by Black, by White, and by both.
Result = Literal["1-0", "0-1", "1/2-1/2", "+-", "-+", "--"]
POINTS: dict[str, tuple[float, float]] = {
    "1-0": (1, 0),
    "0-1": (0, 1),
    "1/2-1/2": (0.5, 0.5),
    "+-": (1, 0),
    "-+": (0, 1),
    "--": (0, 0),
}
PLAYED = ("1-0", "0-1", "1/2-1/2")
BYE_RESULTS = {POINTS[result][0]: result for result in PLAYED}  # by the points for the odd player

Pair = tuple[int, int | None]  # White and Black, or the player who gets the allocated bye


def forfeit(white_and_black: Iterable[int], missing: Collection[int]) -> str:
    """Return the result of a board at which one player is missing, or both are."""
    return "".join("-" if player in missing else "+" for player in white_and_black)


class Pairing(NamedTuple):
    round: int
    white: int
    black: int | None  # None for the allocated bye
    result: str  # a `Result`, or "" while there is none


class Bye(NamedTuple):
    """A round that a player sits out."""

    round: int
    player: int
    points: float


class Crosstable(Struct, frozen=True):
    rounds: int  # as planned
    first_is_white: bool  # in round 1
    ratings: tuple[int, ...]  # by starting number
    pairings: tuple[Pairing, ...] = ()
    byes: tuple[Bye, ...] = ()  # Only those of rounds that have been paired, except in a TRF.
    duties: tuple[tuple[int, int], ...] = ()  # the round and the player of each club duty
    bye_points: float = 1  # for the allocated bye

    @property
    def players(self) -> range:
        return range(1, len(self.ratings) + 1)

    @property
    def rounds_scored(self) -> int:
        """The latest round in which a pair has a result."""
        return max((each.round for each in self.pairings if each.black and each.result), default=0)

    def played_under_half(self, games_each: int) -> set[int]:
        """Return those who have played fewer than half of their games. A forfeit is not played."""
        played = Counter(
            player
            for _, white, black, result in self.pairings
            if result in PLAYED
            for player in (white, black)
        )
        return {each for each in self.players if 2 * played[each] < games_each}

    def points(self) -> dict[int, float]:
        points = dict.fromkeys(self.players, 0.0)
        for _, player, given in self.byes:
            points[player] += given
        for _, white, black, result in self.pairings:
            whites, blacks = POINTS.get(result, (0, 0))
            points[white] += whites
            if black:
                points[black] += blacks
        return points


class Task(Struct, frozen=True):
    """All that the pairing of a round depends on."""

    crosstable: Crosstable
    round: int
    present: tuple[int, ...]
    apart: tuple[tuple[int, int], ...] = ()  # those who must not meet

    def is_answered_by(self, pairs: list[Pair]) -> bool:
        """Say whether each present player appears once, and at most one has the bye."""
        seated = sorted(player for pair in pairs for player in pair if player)
        return seated == sorted(self.present) and sum(not black for _, black in pairs) <= 1


class Working(NamedTuple):
    """What one round adds to a tie-break."""

    round: int
    value: str
    is_cut: bool


class ScorePart(NamedTuple):
    """A line in the working of a score."""

    round: int | None
    words: str
    opponent: int | None
    product: str  # the multiplication that gives the points
    points: float


class Standing(NamedTuple):
    rank: int
    player: int
    points: float
    tiebreaks: dict[str, float]
    workings: dict[str, list[Working]]
    details: object = None  # whatever else the system's own templates show
