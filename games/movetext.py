"""Reads and writes a game's moves in PGN. It needs no Django, so a child process can use it."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count, zip_longest
from typing import NamedTuple, Self

import chess
import chess.pgn

from games import openings

MAX_PLIES = 1000
COLUMNS = 80
# A move that needs no file, rank or promotion to tell it from others.
_PLAIN_MOVE = re.compile(r"[KQRBN]?[a-h][1-8]|[KQRBNa-h]x[a-h][1-8]")


class Moves(NamedTuple):
    """A game's moves from the usual start, with what is stored about them."""

    uci: tuple[str, ...] = ()
    san: str = ""  # with a space between moves
    fen: str = chess.STARTING_FEN  # after the last move
    opening: str = ""

    @classmethod
    def of(cls, uci: Iterable[str]) -> Self:
        board, moves = chess.Board(), tuple(uci)
        san = " ".join(board.san_and_push(chess.Move.from_uci(each)) for each in moves)
        return cls(moves, san, board.fen(), str(openings.of(moves) or ""))


class MainLine(NamedTuple):
    """What was read of a game's moves."""

    moves: Moves
    score: str = "*"  # as it is written after the moves
    illegal: tuple[str, ...] = ()  # the number and the text of the move at which reading stopped
    is_too_long: bool = False


def in_san(uci: Iterable[str], fen: str | None = None) -> list[str]:
    board = chess.Board(fen or chess.STARTING_FEN)
    return [board.san_and_push(chess.Move.from_uci(each)) for each in uci]


def read_each(texts: Iterable[str]) -> list[MainLine]:
    """Read games' moves, without their comments and variations."""
    return [_Reader().read(text) for text in texts]


class _Unplayable(Exception):
    pass


class _Reader(chess.pgn.BaseVisitor[None]):
    def __init__(self) -> None:
        self._uci: list[str] = []
        self._san: list[str] = []
        self._maybe_named: list[chess.Board] = []
        self._board, self._score = chess.Board(None), "*"

    def read(self, text: str) -> MainLine:
        try:
            chess.pgn.read_game(io.StringIO(text), Visitor=lambda: self)
        except _Unplayable as move:
            return MainLine(Moves(), illegal=move.args, is_too_long=len(self._uci) == MAX_PLIES)
        if not self._uci:
            return MainLine(Moves(), self._score)
        if self._board.is_checkmate():
            self._san[-1] = self._san[-1].replace("+", "#")
        opening = next(filter(None, map(openings.at, reversed(self._maybe_named))), "")
        moves = Moves(tuple(self._uci), " ".join(self._san), self._board.fen(), str(opening))
        return MainLine(moves, self._score)

    def begin_variation(self) -> chess.pgn.SkipType:
        return chess.pgn.SKIP

    def parse_san(self, board: chess.Board, san: str) -> chess.Move:
        try:
            move = board.parse_san(san)
        except ValueError:
            move = chess.Move.null()
        if not move or len(self._uci) == MAX_PLIES:
            raise _Unplayable(f"{board.fullmove_number}{'.' if board.turn else '...'}", san)
        # Writing a move again takes longer than reading it, and most are written as they should be.
        is_standard = _PLAIN_MOVE.fullmatch(san) and ("x" in san) == board.is_capture(move)
        self._san.append(san if is_standard else board.san(move).rstrip("+#"))
        self._uci.append(move.uci())
        return move

    def visit_board(self, board: chess.Board) -> None:
        self._board = board
        if self._san and board.is_check():
            self._san[-1] += "+"
        if len(self._uci) <= openings.MAX_PLIES and openings.may_be_named(board):
            self._maybe_named.append(board.copy(stack=False))

    def visit_result(self, result: str) -> None:
        self._score = result

    def result(self) -> None:
        """Return nothing, since `read` has this visitor."""


def write(san: Sequence[str], clocks: Sequence[int], score: str, fen: str | None = None) -> str:
    """Return moves and their score in lines of at most `COLUMNS`, as python-chess would.

    python-chess needs a tree of the game, and plays every move again, which is far slower.
    """
    lines, line = [], ""
    for token in (*_tokens(san, clocks, fen), score):
        if len(line) + len(token) >= COLUMNS:
            lines.append(line[:-1])
            line = ""
        line += f"{token} "
    return "\n".join([*lines, line[:-1]])


def _tokens(san: Sequence[str], clocks: Sequence[int], fen: str | None) -> Iterator[str]:
    first = chess.Board(fen).ply() if fen else 0
    for ply, (move, left) in zip(count(first), zip_longest(san, clocks), strict=False):
        if ply % 2 == 0:
            yield f"{ply // 2 + 1}."
        elif clocks or ply == first:
            yield f"{ply // 2 + 1}..."
        yield move
        if left is not None:
            seconds, fraction = divmod(max(0, left), 1000)
            yield f"{{ [%clk {_time(seconds)}{_FRACTIONS[fraction]}] }}"


_FRACTIONS = [f".{milliseconds:03}".rstrip("0").rstrip(".") for milliseconds in range(1000)]


@lru_cache(4096)
def _time(seconds: int) -> str:
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
