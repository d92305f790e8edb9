"""Checks a position that a game is to start from."""

import chess

from chessdada.refusal import BadMessage
from games.rules.position import Position

MAX_LENGTH = 100
MAX_MOVE_NUMBER = 9999

_FAULTS = {
    chess.STATUS_EMPTY: "the board is empty",
    chess.STATUS_NO_WHITE_KING: "White has no king",
    chess.STATUS_NO_BLACK_KING: "Black has no king",
    chess.STATUS_TOO_MANY_KINGS: "a side has more than one king",
    chess.STATUS_TOO_MANY_WHITE_PAWNS: "White has more than 8 pawns",
    chess.STATUS_TOO_MANY_BLACK_PAWNS: "Black has more than 8 pawns",
    chess.STATUS_TOO_MANY_WHITE_PIECES: "White has more than 16 pieces",
    chess.STATUS_TOO_MANY_BLACK_PIECES: "Black has more than 16 pieces",
    chess.STATUS_PAWNS_ON_BACKRANK: "a pawn stands on the first or the last rank",
    chess.STATUS_BAD_CASTLING_RIGHTS: "it allows castling with a king or rook that is not at home",
    chess.STATUS_INVALID_EP_SQUARE: "no pawn has just passed its en passant square",
    chess.STATUS_OPPOSITE_CHECK: "the side that is not to move is in check",
    chess.STATUS_TOO_MANY_CHECKERS: "more than two pieces give check",
    chess.STATUS_IMPOSSIBLE_CHECK: "no move could have given that check",
}


def checked(text: str | None) -> str:
    """Return a FEN written in full, or "" for none or the usual start.

    A position that is illegal, or in which the game is already over, is refused with the cause.
    """
    if text is None or not text.strip():
        return ""
    if len(text) > MAX_LENGTH:
        raise BadMessage(f"A FEN has at most {MAX_LENGTH} characters.", "fen")
    try:
        board = chess.Board(text)
    except ValueError as error:
        raise BadMessage(f"That FEN cannot be read: {error}", "fen") from None
    for status, fault in _FAULTS.items():
        if board.status() & status:
            raise BadMessage(f"That position is not legal: {fault}.", "fen")
    if board.fullmove_number > MAX_MOVE_NUMBER:
        raise BadMessage(f"A FEN's move number is at most {MAX_MOVE_NUMBER}.", "fen")
    fen = board.fen(en_passant="fen")
    if reason := Position.of(fen).ending():
        why = reason.replace("_", " ")
        raise BadMessage(f"The game is already over in that position: {why}.", "fen")
    return "" if fen == chess.STARTING_FEN else fen
