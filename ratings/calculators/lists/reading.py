"""Defines what a caller may say about a list, and the account of how the list was read."""

from collections.abc import Callable
from dataclasses import dataclass, field

from chessdada.refusal import BadMessage
from ratings.calculators.terms import Played

NO_COLUMN = 0

Readers = dict[int, Callable[[], Played]]  # by line number


class LeftOut(Exception):
    """A line was understood, and holds no rated game. Its argument says what it holds instead."""


@dataclass(frozen=True)
class Columns:
    """Says which columns hold what, counting from 1. None stands for one that is not known."""

    opponent: int | None = None  # the opponent's rating
    score: int | None = None
    color: int | None = None  # The player's colour. It is NO_COLUMN if the list has none.


@dataclass(frozen=True)
class Heading:
    """A column's heading, which may be empty, and its first few cells."""

    name: str
    cells: list[str]


@dataclass(frozen=True)
class Layout:
    """Says what columns a list has, and which of them were used."""

    headings: list[Heading] = field(default_factory=list)
    columns: Columns = Columns()
    players: list[str] = field(default_factory=list)  # who is in every game, by White and Black
    player: str | None = None  # whose games they were taken to be


@dataclass(frozen=True)
class Reading:
    """A list's games by line number, with what was left out and what could not be read."""

    games: dict[int, Played]
    layout: Layout
    notes: list[str]
    faults: list[str]

    def played(self) -> list[Played]:
        """Return the games, or raise a refusal whose message has a line for each fault."""
        if self.faults:
            raise BadMessage("\n".join(self.faults), "text")
        return list(self.games.values())
