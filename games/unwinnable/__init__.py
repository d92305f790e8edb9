"""Proves that a side can never mate, which makes its opponent's time-out a draw (FIDE 6.9)."""

import chess

from games.unwinnable.search import no_line_mates

# The proofs count on one king each that is never captured, and on pawns that have a square ahead.
_UNSUPPORTED_STATUS = (
    chess.STATUS_NO_WHITE_KING
    | chess.STATUS_NO_BLACK_KING
    | chess.STATUS_TOO_MANY_KINGS
    | chess.STATUS_OPPOSITE_CHECK
    | chess.STATUS_PAWNS_ON_BACKRANK
)


def cannot_mate(board: chess.Board, color: chess.Color) -> bool:
    """Try to prove that no legal sequence of moves lets `color` mate. False proves nothing.

    The position need not be reachable in play. Its history and move counters are ignored: endings
    by repetition or fifty moves only cut lines short, so a proof holds with or without them.
    """
    board = board.copy(stack=False)
    if board.status() & _UNSUPPORTED_STATUS:
        return False
    if color == chess.BLACK:
        # The proofs are written for White only, so that both colours get the same answers.
        board.apply_mirror()
    return no_line_mates(board)
