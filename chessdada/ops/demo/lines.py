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
PLIES_BEFORE_DRIFTING = 50

Steer = Callable[[Position, Random], chess.Move]


def opening(rng: Random) -> list[str]:
    board = chess.Board()
    return [board.push_san(san).uci() for san in rng.choice(OPENINGS).split()]


def contest(white: int, black: int, rng: Random, most_plies: int) -> list[str]:
    """Play at these strengths until the game ends, or the side to move has seen enough."""
    line, position = _opened(rng)
    hopeless = rng.choice((5, 6, 8, 9, 12, 40))  # Some play on until mate.
    behind = {chess.WHITE: 0, chess.BLACK: 0}
    while len(line) < most_plies and not position.ending():
        board = position.board
        behind[board.turn] = behind[board.turn] + 1 if lead(board) <= -hopeless else 0
        if behind[board.turn] >= 3 and len(line) > 24:
            break
        line.append(pick(board, white if board.turn else black, rng).uci())
        position = position.after(line[-1])
    return line


def unfinished(rng: Random, plies: int) -> list[str]:
    """Exactly this many half-moves, with the game still on."""
    while True:
        line, position = _opened(rng)
        while len(line) < plies and not position.ending():
            line.append(pick(position.board, CLUB_STRENGTH, rng).uci())
            position = position.after(line[-1])
        if not position.ending():
            return line[:plies]


def ending_in(reason: Reason, rng: Random) -> list[str]:
    """A game that the position itself ends in this way."""
    while True:
        line, position = _opened(rng)
        while not position.ending():
            steer = _STEERS[reason] if len(line) >= PLIES_BEFORE_DRIFTING else _play
            line.append(steer(position, rng).uci())
            position = position.after(line[-1])
        if position.ending() is reason:
            return line


def _opened(rng: Random) -> tuple[list[str], Position]:
    line, position = opening(rng), Position.of()
    for uci in line:
        position = position.after(uci)
    return line, position


def _play(position: Position, rng: Random) -> chess.Move:
    return pick(position.board, CLUB_STRENGTH, rng)


def _quiet(board: chess.Board) -> list[chess.Move]:
    moves = list(board.legal_moves)
    return [move for move in moves if not board.is_zeroing(move)] or moves


def _drift(position: Position, rng: Random) -> chess.Move:
    return pick(position.board, CLUB_STRENGTH, rng, _quiet(position.board))


def _repeat(position: Position, rng: Random) -> chess.Move:
    moves = _quiet(position.board)
    again = [move for move in moves if position.after(move.uci()).seen[-1] in position.seen]
    return pick(position.board, CLUB_STRENGTH, rng, again or moves)


def _trade(position: Position, rng: Random) -> chess.Move:
    return pick(position.board, 0, rng, list(position.board.generate_legal_captures()) or None)


def _smother(position: Position, rng: Random) -> chess.Move:
    board = position.board
    if board.occupied_co[not board.turn].bit_count() > 2:
        return _trade(position, rng)
    endings = {move: position.after(move.uci()).ending() for move in board.legal_moves}
    stalemates = [move for move, reason in endings.items() if reason is Reason.STALEMATE]
    playing_on = [move for move, reason in endings.items() if not reason]
    return pick(board, CLUB_STRENGTH, rng, stalemates or playing_on or None)


_STEERS: dict[Reason, Steer] = {
    Reason.CHECKMATE: _play,
    Reason.STALEMATE: _smother,
    Reason.INSUFFICIENT_MATERIAL: _trade,
    Reason.REPETITION: _repeat,
    Reason.FIFTY_MOVES: _drift,
}
