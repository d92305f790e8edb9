"""Recognises the fork, pin or hanging piece by which a line wins a piece.

It looks only at where the pieces stand. Whether the line is forced is for an engine to say.
"""

from collections.abc import Sequence

import chess
from chess import BB_SQUARES, Board, Move, Square

from games.practice.puzzles.material import PIECE_VALUES

FORK, PIN, HANGING_PIECE = "fork", "pin", "hangingPiece"
KING_VALUE = 100


def theme_of(board: Board, line: Sequence[Move]) -> str | None:
    """Return Lichess's name for the tactic that ends a line, or None if there is no single one.

    The line starts and ends with a move by the side to move, and its last move must take a piece.
    """
    boards = [board.copy(stack=False)]
    for move in line[:-1]:
        boards.append(boards[-1].copy(stack=False))
        boards[-1].push(move)
    if value_at(boards[-1], line[-1].to_square) < PIECE_VALUES[chess.KNIGHT]:
        return None
    if len(line) == 1:
        return _why_unprotected(board, line[0])
    threat, reply, capture = line[-3:]
    # The piece that is won may have moved in between.
    victim = reply.from_square if reply.to_square == capture.to_square else capture.to_square
    threatened = boards[-2]
    if threat.to_square not in threatened.attackers(board.turn, victim):
        return None
    if boards[-3].is_attacked_by(board.turn, victim) and not _pin_line(threatened, victim):
        return None  # It was under attack already, so the threat is not what wins it.
    forked, pin_line = targets(threatened, threat.to_square), _pin_line(threatened, victim)
    if len(forked) > 1:
        collected = victim in forked and capture.from_square == threat.to_square
        return FORK if collected and not pin_line else None
    return PIN if capture.to_square in pin_line and not threatened.is_check() else None


def value_at(board: Board, square: Square) -> int:
    """Return the value of the piece on a square, or 0 if it is empty."""
    kind = board.piece_type_at(square)
    return PIECE_VALUES.get(kind, KING_VALUE) if kind else 0


def _why_unprotected(board: Board, capture: Move) -> str | None:
    """Say whether a captured piece had no defender, or had only defenders pinned to their king."""
    after = board.copy(stack=False)
    after.push(capture)
    defenders = after.attackers(after.turn, capture.to_square)
    if not defenders:
        return HANGING_PIECE
    pinned = all(capture.to_square not in after.pin(after.turn, each) for each in defenders)
    # A piece that is worth more than its captor would be won even without the pin.
    needs_pin = value_at(board, capture.to_square) <= value_at(board, capture.from_square)
    return PIN if pinned and needs_pin else None


def targets(board: Board, attacker: Square) -> list[Square]:
    """Return the pieces of the side to move that `attacker` threatens to win, with a checked king.

    A piece is threatened if it is undefended, or worth more than its attacker. Pawns do not count.
    """
    attacked = board.attacks(attacker) & board.occupied_co[board.turn] & ~board.pawns
    return [
        square
        for square in attacked
        if value_at(board, square) > value_at(board, attacker)
        or not board.is_attacked_by(board.turn, square)
    ]


def _pin_line(board: Board, square: Square) -> chess.SquareSet:
    """Return the line along which a piece of the side to move is pinned, or else an empty set.

    The piece behind it must be worth more than both the pinned piece and the pinning one.
    """
    without = board.copy(stack=False)
    without.remove_piece_at(square)
    for pinner in board.attackers(not board.turn, square):
        uncovered = without.attacks_mask(pinner) & ~board.attacks_mask(pinner)
        for behind in chess.scan_forward(uncovered & board.occupied_co[board.turn]):
            if value_at(board, behind) > max(value_at(board, square), value_at(board, pinner)):
                return chess.SquareSet(chess.between(pinner, behind) | BB_SQUARES[pinner])
    return chess.SquareSet()
