"""Proves that White cannot mate behind locked pawns, from where the pieces could ever stand."""

import chess
from chess import BB_KING_ATTACKS, BB_SQUARES, Bitboard

from games.unwinnable.reach import Reach, step, survey


def rules_out_mate(board: chess.Board) -> bool:
    """Say whether no placement of the pieces, each within its reach, could mate Black.

    In a mate, White attacks the king's square, and each square next to it is attacked too or holds
    a black piece. That is asked of every placing, whether or not play could lead to it and
    whatever defence Black would have, so no real mate is missed.
    """
    found = survey(board)
    if found is None:
        return False
    (king,) = (each for each in found.pieces if each.kind == chess.KING and not each.color)
    others = [each for each in found.pieces if each is not king]
    checks = 0
    for piece in others:
        if piece.color and piece.kind != chess.KING:
            checks |= _attacks(piece, piece.squares, found.fixed)
    # The king does not block attacks on the squares behind it.
    blockers = found.fixed & ~king.start
    return not any(
        _can_cover_king_zone(square, others, blockers)
        for square in chess.scan_forward(king.squares & checks)
    )


def _can_cover_king_zone(king: chess.Square, pieces: list[Reach], blockers: Bitboard) -> bool:
    """Say whether the pieces, each from one square, can cover the king's square and its flights."""
    zone = BB_KING_ATTACKS[king] | BB_SQUARES[king]
    covered = {0}
    for piece in pieces:
        if options := _coverage_options(piece, king, zone, blockers) - {0}:
            covered = {so_far | option for so_far in covered for option in options}
            if zone in covered:
                return True
    return False


def _coverage_options(
    piece: Reach, king: chess.Square, zone: Bitboard, blockers: Bitboard
) -> set[Bitboard]:
    """Return the parts of `zone` that a piece could cover, one for each square it might be on.

    A white piece covers a square by attacking it, and a black piece by standing on it.
    """
    squares = piece.squares & ~BB_SQUARES[king]
    if piece.color == chess.BLACK:
        return {BB_SQUARES[square] for square in chess.scan_forward(squares & zone)}
    if piece.kind == chess.KING:
        squares &= ~zone
    if not _attacks(piece, squares, blockers) & zone:
        return set()
    return {
        _attacks(piece, BB_SQUARES[each], blockers) & zone for each in chess.scan_forward(squares)
    }


def _attacks(piece: Reach, squares: Bitboard, blockers: Bitboard) -> Bitboard:
    """Return what a piece attacks from any of `squares`, with only `blockers` in the way."""
    if piece.kind in (chess.PAWN, chess.KNIGHT, chess.KING):
        return step(piece.kind, piece.color, squares)
    attacks = 0
    for square in chess.scan_forward(squares):
        if piece.kind != chess.ROOK:
            attacks |= chess.BB_DIAG_ATTACKS[square][chess.BB_DIAG_MASKS[square] & blockers]
        if piece.kind != chess.BISHOP:
            attacks |= chess.BB_RANK_ATTACKS[square][chess.BB_RANK_MASKS[square] & blockers]
            attacks |= chess.BB_FILE_ATTACKS[square][chess.BB_FILE_MASKS[square] & blockers]
    return attacks
