"""Makes up the moves of whole games."""

from collections.abc import Callable
from random import Random

import chess

from chessdada.ops.demo.picker import lead, pick
from games.rules.position import Position
from games.rules.terms import Reason

OPENINGS = (
    "e4 e5 Nf3 Nc6 Bc4 Bc5",
    "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6",
    "e4 e5 Nf3 Nc6 d4 exd4",
    "e4 e5 Nc3 Nf6",
    "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6",
    "e4 e6 d4 d5 e5 c5",
    "e4 c6 d4 d5 exd5 cxd5",
    "e4 d5 exd5 Qxd5",
    "d4 d5 c4 e6 Nc3 Nf6",
    "d4 d5 Bf4 Nf6 e3 e6",
    "d4 Nf6 c4 g6 Nc3 Bg7",
    "c4 e5 Nc3 Nf6 g3 d5",
)
CLUB_STRENGTH = 1600
PLIES_BEFORE_STEERING = 50

MoveChooser = Callable[[Position, Random], chess.Move]


def opening(rng: Random) -> list[str]:
    """Return the UCI moves of a random common opening."""
    board = chess.Board()
    return [board.push_san(san).uci() for san in rng.choice(OPENINGS).split()]


def contest(white: int, black: int, rng: Random, max_plies: int) -> list[str]:
    """Return the moves of a game between players of these strengths.

    It stops when the game ends, at `max_plies`, or when the side to move has been far behind for
    three turns.
    """
    line, position = _after_opening(rng)
    resign_deficit = rng.choice((5, 6, 8, 9, 12, 40))  # Some play on until mate.
    behind = {chess.WHITE: 0, chess.BLACK: 0}
    while len(line) < max_plies and not position.ending():
        board = position.board
        behind[board.turn] = behind[board.turn] + 1 if lead(board) <= -resign_deficit else 0
        if behind[board.turn] >= 3 and len(line) > 24:
            break
        line.append(pick(board, white if board.turn else black, rng).uci())
        position = position.after(line[-1])
    return line


def unfinished(rng: Random, plies: int) -> list[str]:
    """Return exactly `plies` half-moves of a game that has not ended."""
    while True:
        line, position = _after_opening(rng)
        while len(line) < plies and not position.ending():
            line.append(pick(position.board, CLUB_STRENGTH, rng).uci())
            position = position.after(line[-1])
        if not position.ending():
            return line[:plies]


def ending_in(reason: Reason, rng: Random) -> list[str]:
    """Return the moves of a game that ends on the board for `reason`."""
    while True:
        line, position = _after_opening(rng)
        while not position.ending():
            choose = _CHOOSERS[reason] if len(line) >= PLIES_BEFORE_STEERING else _play
            line.append(choose(position, rng).uci())
            position = position.after(line[-1])
        if position.ending() is reason:
            return line


def _after_opening(rng: Random) -> tuple[list[str], Position]:
    line, position = opening(rng), Position.of()
    for uci in line:
        position = position.after(uci)
    return line, position


def _play(position: Position, rng: Random) -> chess.Move:
    return pick(position.board, CLUB_STRENGTH, rng)


def _reversible_moves(board: chess.Board) -> list[chess.Move]:
    """Return the moves that neither capture nor move a pawn, or all moves if there are none."""
    moves = list(board.legal_moves)
    return [move for move in moves if not board.is_zeroing(move)] or moves


def _avoid_progress(position: Position, rng: Random) -> chess.Move:
    return pick(position.board, CLUB_STRENGTH, rng, _reversible_moves(position.board))


def _repeat(position: Position, rng: Random) -> chess.Move:
    """Pick a move that repeats a position, if there is one."""
    moves = _reversible_moves(position.board)
    again = [move for move in moves if position.after(move.uci()).seen[-1] in position.seen]
    return pick(position.board, CLUB_STRENGTH, rng, again or moves)


def _trade(position: Position, rng: Random) -> chess.Move:
    """Pick a capture, if there is one."""
    return pick(position.board, 0, rng, list(position.board.generate_legal_captures()) or None)


def _seek_stalemate(position: Position, rng: Random) -> chess.Move:
    """Capture until the opponent has two pieces at most, and then look for a stalemate."""
    board = position.board
    if board.occupied_co[not board.turn].bit_count() > 2:
        return _trade(position, rng)
    endings = {move: position.after(move.uci()).ending() for move in board.legal_moves}
    stalemates = [move for move, reason in endings.items() if reason is Reason.STALEMATE]
    playing_on = [move for move, reason in endings.items() if not reason]
    return pick(board, CLUB_STRENGTH, rng, stalemates or playing_on or None)


_CHOOSERS: dict[Reason, MoveChooser] = {
    Reason.CHECKMATE: _play,
    Reason.STALEMATE: _seek_stalemate,
    Reason.INSUFFICIENT_MATERIAL: _trade,
    Reason.REPETITION: _repeat,
    Reason.FIFTY_MOVES: _avoid_progress,
}
