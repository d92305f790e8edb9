"""Checks a position that a game is to start from."""

import chess

from chessdada.refusal import BadMessage
from chessdada.words import gettext, gettext_lazy, joined
from games.rules.position import Position

MAX_LENGTH = 100
MAX_MOVE_NUMBER = 9999

_FAULTS = {
    chess.STATUS_EMPTY: gettext_lazy("The board is empty."),
    chess.STATUS_NO_WHITE_KING: gettext_lazy("White has no king."),
    chess.STATUS_NO_BLACK_KING: gettext_lazy("Black has no king."),
    chess.STATUS_TOO_MANY_KINGS: gettext_lazy("One side has more than one king."),
    chess.STATUS_TOO_MANY_WHITE_PAWNS: gettext_lazy("White has more than 8 pawns."),
    chess.STATUS_TOO_MANY_BLACK_PAWNS: gettext_lazy("Black has more than 8 pawns."),
    chess.STATUS_TOO_MANY_WHITE_PIECES: gettext_lazy("White has more than 16 pieces."),
    chess.STATUS_TOO_MANY_BLACK_PIECES: gettext_lazy("Black has more than 16 pieces."),
    chess.STATUS_PAWNS_ON_BACKRANK: gettext_lazy("A pawn stands on the first or the last rank."),
    chess.STATUS_BAD_CASTLING_RIGHTS: gettext_lazy(
        "It allows castling with a king or rook that is not on its first square."
    ),
    chess.STATUS_INVALID_EP_SQUARE: gettext_lazy("No pawn has just passed the en passant square."),
    chess.STATUS_OPPOSITE_CHECK: gettext_lazy("The side that is not to move is in check."),
    chess.STATUS_TOO_MANY_CHECKERS: gettext_lazy("More than two pieces give check."),
    chess.STATUS_IMPOSSIBLE_CHECK: gettext_lazy("No move could have given that check."),
}


def checked(text: str | None) -> str:
    """Return a FEN written in full, or "" for none or the usual start.

    A position that is illegal, or in which the game is already over, is refused with the cause.
    """
    if text is None or not text.strip():
        return ""
    if len(text) > MAX_LENGTH:
        raise BadMessage(
            gettext("A FEN has at most %(max_length)s characters.", max_length=MAX_LENGTH), "fen"
        )
    try:
        board = chess.Board(text)
    except ValueError as error:
        raise BadMessage(
            gettext("That FEN cannot be read: %(error)s", error=error), "fen"
        ) from None
    for status, fault in _FAULTS.items():
        if board.status() & status:
            raise BadMessage(joined([gettext("That position is not legal."), fault]), "fen")
    if board.fullmove_number > MAX_MOVE_NUMBER:
        raise BadMessage(
            gettext(
                "A FEN’s move number is at most %(max_move_number)s.",
                max_move_number=MAX_MOVE_NUMBER,
            ),
            "fen",
        )
    fen = board.fen(en_passant="fen")
    if reason := Position.of(fen).ending():
        why = reason.label
        raise BadMessage(
            gettext("The game is already over in that position: %(why)s.", why=why), "fen"
        )
    return "" if fen == chess.STARTING_FEN else fen
