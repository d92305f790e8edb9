"""Finds every square that each piece could ever stand on, while no pawn captures or promotes."""

from collections.abc import Iterator
from typing import NamedTuple

import chess
from chess import BB_ALL, BB_FILE_A, BB_FILE_B, BB_FILE_G, BB_FILE_H, Bitboard


class Reach(NamedTuple):
    """Holds the square that a piece starts on, and all the squares that it could ever reach."""

    color: chess.Color
    kind: chess.PieceType
    start: Bitboard
    squares: Bitboard


class Survey(NamedTuple):
    """Holds the reach of every piece in a position."""

    pieces: list[Reach]
    fixed: Bitboard  # the pieces that never move and are never captured


def survey(board: chess.Board) -> Survey | None:
    """Find every piece's reach, or return None if a pawn might capture or promote.

    It supposes that every piece is fixed and safe from capture, works out where each could go if
    so, withdraws what that contradicts, and repeats until nothing is withdrawn. The bounds then
    hold by induction: while they have held so far, any legal move is among those counted here.
    Turns, pins and all obstacles but fixed ones are ignored, which only widens them.

    Castling is two steps of the king and a slide of the rook, over empty squares. A later capture
    en passant lands on a square that its victim has crossed, so it counts as an ordinary one.

    A piece still counts as safe if all the others of its side are fixed. Capturing it leaves that
    side with no move, so the game ends before anything can pass the square where it stood.
    """
    if board.has_legal_en_passant() or (board.chess960 and board.castling_rights):
        return None
    fixed = safe = board.occupied
    while True:
        pieces = []
        pawn_attacks, capturable, threatened = [0, 0], [0, 0], [0, 0]
        for color in chess.COLORS:
            for piece in _reaches(board, color, fixed, safe):
                pieces.append(piece)
                if piece.kind != chess.KING:
                    capturable[color] |= piece.squares
                if piece.kind != chess.PAWN:
                    threatened[not color] |= piece.squares
                elif piece.squares & chess.BB_BACKRANKS:
                    return None
                else:
                    pawn_attacks[color] |= step(chess.PAWN, color, piece.squares)
        if any(pawn_attacks[color] & capturable[not color] for color in chess.COLORS):
            return None
        before = fixed, safe
        for color, kind, start, squares in pieces:
            may_be_captured = kind != chess.KING and squares & threatened[color]
            if squares != start or may_be_captured:
                fixed &= ~start
            if may_be_captured and board.occupied_co[color] & ~fixed & ~start:
                safe &= ~start
        if (fixed, safe) == before:
            return Survey(pieces, fixed)


def step(kind: chess.PieceType, color: chess.Color, squares: Bitboard) -> Bitboard:
    """Return the squares that a piece attacks in one unblockable step from any of `squares`."""
    beside = (squares & ~BB_FILE_A) >> 1 | (squares & ~BB_FILE_H) << 1
    if kind == chess.PAWN:
        return (beside << 8 if color else beside >> 8) & BB_ALL
    if kind == chess.KNIGHT:
        far = (squares & ~BB_FILE_A & ~BB_FILE_B) >> 2 | (squares & ~BB_FILE_G & ~BB_FILE_H) << 2
        return (beside << 16 | beside >> 16 | far << 8 | far >> 8) & BB_ALL
    diagonal = 0 if kind == chess.ROOK else beside << 8 | beside >> 8
    straight = 0 if kind == chess.BISHOP else beside | squares << 8 | squares >> 8
    return (diagonal | straight) & BB_ALL


def _reaches(
    board: chess.Board, color: chess.Color, fixed: Bitboard, safe: Bitboard
) -> Iterator[Reach]:
    """Yield the reach of each of one side's pieces, assuming that `fixed` and `safe` hold.

    A fixed enemy piece stops only a pawn. Any other piece captures it, which shows that it was not
    fixed after all.
    """
    yield from _pawn_reaches(board, color, fixed, safe)
    blockers = fixed & (board.occupied_co[color] | board.kings)
    guarded = 0
    for kind in chess.PIECE_TYPES:
        guarded |= step(kind, not color, board.pieces_mask(kind, not color) & fixed)
    for kind in chess.PIECE_TYPES[1:]:
        barred = blockers | guarded if kind == chess.KING else blockers
        for square in chess.scan_forward(board.pieces_mask(kind, color)):
            start = squares = chess.BB_SQUARES[square]
            while more := step(kind, color, squares) & ~barred & ~squares:
                squares |= more
            yield Reach(color, kind, start, squares)


def _pawn_reaches(
    board: chess.Board, color: chess.Color, fixed: Bitboard, safe: Bitboard
) -> Iterator[Reach]:
    """Yield the reach of each of one side's pawns.

    Pawns keep their order on a file for as long as none is captured. So a pawn never gets to where
    a safe enemy pawn starts, nor as far as a safe one of its own.
    """
    stops = fixed | (board.pieces_mask(chess.PAWN, not color) & safe)
    foremost_first = chess.scan_reversed if color else chess.scan_forward
    forward = chess.shift_up if color else chess.shift_down
    for square in foremost_first(board.pieces_mask(chess.PAWN, color)):
        start = squares = last = chess.BB_SQUARES[square]
        while ahead := forward(last) & ~stops:
            squares, last = squares | ahead, ahead
        if start & safe:
            stops |= last
        yield Reach(color, chess.PAWN, start, squares)
