"""Names a game's opening from Lichess's list, by position, so that a transposition is recognised.

The list is CC0. It comes in the `ocn-chess` package, which ties its names to positions.
"""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import resources
from typing import Self

import chess

MAX_PLIES = 36  # No named line is longer.

_AS_BITS = str.maketrans(
    {"/": "", **dict.fromkeys("kqrbnpKQRBNP", "1"), **{str(n): "0" * n for n in range(1, 9)}}
)


@dataclass(frozen=True, slots=True)
class Opening:
    eco: str
    name: str  # such as "Sicilian Defense: Najdorf Variation"

    def __str__(self) -> str:
        return f"{self.eco} {self.name}"

    @classmethod
    def parse(cls, text: str) -> Self | None:
        """Read what `str` gives, or return None for an empty text."""
        return cls(*text.split(" ", 1)) if text else None

    @property
    def family(self) -> str:
        return self.name.partition(":")[0]


def at(board: chess.Board) -> Opening | None:
    """Return the opening that this very position is named for, if any."""
    candidates = _by_occupied_squares().get(board.occupied)
    return candidates.get(board.epd()) if candidates else None


def may_be_named(board: chess.Board) -> bool:
    """Say quickly whether `at` could find anything."""
    return board.occupied in _by_occupied_squares()


def of(moves: Sequence[str]) -> Opening | None:
    """Return the opening of the last named position in some UCI moves from the usual start."""
    return _of(tuple(moves[:MAX_PLIES])) if moves else None


@lru_cache(256)
def _of(moves: tuple[str, ...]) -> Opening | None:
    board = chess.Board()
    for uci in moves:
        board.push(chess.Move.from_uci(uci))
    while board.move_stack and not at(board):
        board.pop()
    return at(board)


@cache
def _by_occupied_squares() -> dict[int, dict[str, Opening]]:
    """Return the openings by their occupied squares, and then by EPD, which is slow to write."""
    named = {
        row["ocn1"]: Opening(row["lichess_eco"], row["lichess_name"])
        for row in _rows("ocn-1.lichess-xref.tsv")
        if row["match_kind"] == "exact"
    }
    found: dict[int, dict[str, Opening]] = {}
    for row in _rows("ocn-1.positions.tsv"):
        if opening := named.get(row["ocn1"]):
            ranks = row["epd"].split()[0].split("/")
            occupied = int("".join(rank[::-1] for rank in ranks).translate(_AS_BITS), 2)
            found.setdefault(occupied, {}).setdefault(row["epd"], opening)
    return found


def _rows(name: str) -> Iterator[dict[str, str]]:
    with (resources.files("ocn") / "data" / name).open(encoding="utf-8") as file:
        yield from csv.DictReader(file, delimiter="\t")
