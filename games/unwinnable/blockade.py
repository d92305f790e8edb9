"""Proves that White cannot mate behind locked pawns, from where the pieces could ever stand."""

import chess
from chess import BB_KING_ATTACKS, BB_SQUARES, Bitboard

from games.unwinnable.reach import Reach, step, survey


def rules_out_mate(board: chess.Board) -> bool:
    """Whether no placing of the pieces, each within its reach, could be a mate of Black.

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
    walls = found.fixed & ~king.start  # A king cannot hide behind itself.
    return not any(
        _can_be_netted(square, others, walls)
        for square in chess.scan_forward(king.squares & checks)
    )


def _can_be_netted(king: chess.Square, pieces: list[Reach], walls: Bitboard) -> bool:
    """Whether the pieces, each from one square, can deny the king its own and all its flights."""
    net = BB_KING_ATTACKS[king] | BB_SQUARES[king]
    denied = {0}
    for piece in pieces:
        if shares := _shares(piece, king, net, walls) - {0}:
            denied = {so_far | share for so_far in denied for share in shares}
            if net in denied:
                return True
    return False


def _shares(piece: Reach, king: chess.Square, net: Bitboard, walls: Bitboard) -> set[Bitboard]:
    """The parts of the net that a piece could see to, one for each place that it might stand."""
    squares = piece.squares & ~BB_SQUARES[king]
    if piece.color == chess.BLACK:
        return {BB_SQUARES[square] for square in chess.scan_forward(squares & net)}
    if piece.kind == chess.KING:
        squares &= ~net
    if not _attacks(piece, squares, walls) & net:
        return set()
    return {_attacks(piece, BB_SQUARES[each], walls) & net for each in chess.scan_forward(squares)}


def _attacks(piece: Reach, squares: Bitboard, walls: Bitboard) -> Bitboard:
    """All that the piece attacks from any of `squares`, with nothing but `walls` in the way."""
    if piece.kind in (chess.PAWN, chess.KNIGHT, chess.KING):
        return step(piece.kind, piece.color, squares)
    attacks = 0
    for square in chess.scan_forward(squares):
        if piece.kind != chess.ROOK:
            attacks |= chess.BB_DIAG_ATTACKS[square][chess.BB_DIAG_MASKS[square] & walls]
        if piece.kind != chess.BISHOP:
            attacks |= chess.BB_RANK_ATTACKS[square][chess.BB_RANK_MASKS[square] & walls]
            attacks |= chess.BB_FILE_ATTACKS[square][chess.BB_FILE_MASKS[square] & walls]
    return attacks
