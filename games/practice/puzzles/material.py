"""Counts material, in pawns."""

import chess

PIECE_VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}


def material(board: chess.Board, color: chess.Color) -> int:
    return sum(value * len(board.pieces(piece, color)) for piece, value in PIECE_VALUES.items())


def lead(board: chess.Board) -> int:
    """Return the material lead of the side to move."""
    return material(board, board.turn) - material(board, not board.turn)


def phase(board: chess.Board) -> str:
    """Return Lichess's name for the phase of the game."""
    left = material(board, chess.WHITE) + material(board, chess.BLACK)
    return "endgame" if left <= 36 else "opening" if board.ply() < 24 else "middlegame"
