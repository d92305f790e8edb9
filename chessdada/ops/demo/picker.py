"""Picks a plausible move by looking one exchange ahead. A weaker player makes more mistakes."""

from collections.abc import Sequence
from random import Random

import chess

PIECE_VALUES = (0, 1.0, 3.0, 3.2, 5.0, 9.0, 0.0)  # in pawns, by python-chess's piece type
CENTRALITY = [3.5 - max(abs(square % 8 - 3.5), abs(square // 8 - 3.5)) for square in chess.SQUARES]
MAX_ENDGAME_PIECES = 14


def pick(
    board: chess.Board, strength: int, rng: Random, among: Sequence[chess.Move] = ()
) -> chess.Move:
    """Pick a move for a player of this strength, from `among` or else from all legal moves."""
    moves = list(among or board.legal_moves)
    careless = rng.random() < min(0.5, 0.3 * 2 ** ((900 - strength) / 300))
    if not careless and (mate := _find_mate(board, moves)):
        return mate
    noise = 0.2 + 150 / max(strength, 300)
    in_danger = {} if careless else _in_danger(board)

    def score(move: chess.Move) -> float:
        piece = board.piece_type_at(move.from_square) or chess.PAWN
        gain = (
            PIECE_VALUES[board.piece_type_at(move.to_square) or 0]
            + PIECE_VALUES[move.promotion or 0]
        )
        if not careless:
            gain += in_danger.get(move.from_square, 0)
            gain -= _risk(board, piece, move.to_square, move.from_square)
        return gain + _positional_score(board, piece, move) + noise * rng.random()

    return max(moves, key=score)


def lead(board: chess.Board) -> float:
    """Return the material lead of the side to move, in pawns."""
    ours, theirs = (
        sum(
            PIECE_VALUES[piece] * board.pieces_mask(piece, side).bit_count()
            for piece in range(1, 6)
        )
        for side in (board.turn, not board.turn)
    )
    return ours - theirs


def _find_mate(board: chess.Board, moves: list[chess.Move]) -> chess.Move | None:
    """Find a mate in one, if a queen or a rook has an obvious one.

    Trying a move is slow, so it tries only those that land on an open line to the king.
    """
    king, heavy = board.king(not board.turn) or 0, board.queens | board.rooks
    for move in moves:
        in_line = heavy & chess.BB_SQUARES[move.from_square] and chess.ray(king, move.to_square)
        if in_line and not chess.between(king, move.to_square) & board.occupied:
            board.push(move)
            mated = board.is_checkmate()
            board.pop()
            if mated:
                return move
    return None


def _in_danger(board: chess.Board) -> dict[chess.Square, float]:
    """Return what the side to move risks losing on each square that it occupies."""
    pieces = chess.scan_forward(board.occupied_co[board.turn] & ~board.kings)
    return {at: _risk(board, board.piece_type_at(at) or chess.PAWN, at, at) for at in pieces}


def _risk(board: chess.Board, piece: int, square: chess.Square, origin: chess.Square) -> float:
    """Estimate the material that `piece` would lose on `square`, having come from `origin`."""
    attackers = board.attackers_mask(not board.turn, square)
    if not attackers:
        return 0
    if not board.attackers_mask(board.turn, square) & ~chess.BB_SQUARES[origin]:
        return PIECE_VALUES[piece]
    takers = chess.scan_forward(attackers & ~board.kings)
    cheapest = min(
        (PIECE_VALUES[board.piece_type_at(at) or 0] for at in takers), default=PIECE_VALUES[piece]
    )
    return max(0, PIECE_VALUES[piece] - cheapest)


def _positional_score(board: chess.Board, piece: int, move: chess.Move) -> float:
    """Reward developing, castling and the centre, and later pawn moves and nearing the king."""
    origin, target = move.from_square, move.to_square
    late = board.occupied.bit_count() <= MAX_ENDGAME_PIECES
    if piece == chess.PAWN:
        return 0.45 if late else 0.08 * CENTRALITY[target]
    if piece == chess.KING and not late:
        return 0.9 if abs(origin - target) == 2 else -0.6
    if board.fullmove_number < 12:
        at_home = piece <= chess.BISHOP and chess.BB_SQUARES[origin] & chess.BB_BACKRANKS
        return 0.1 * (CENTRALITY[target] - CENTRALITY[origin]) + (0.3 if at_home else -0.25)
    king = board.king(not board.turn) or 0
    closer = chess.square_distance(origin, king) - chess.square_distance(target, king)
    return 0.08 * closer + 0.05 * (CENTRALITY[target] - CENTRALITY[origin])
