"""Describes a puzzle that has just been composed."""

from typing import NamedTuple

import chess


class Composed(NamedTuple):
    """A new puzzle. The last move on `board` is the opponent's mistake, which `line` punishes."""

    board: chess.Board
    line: list[chess.Move]
    rating: int
    themes: list[str]
