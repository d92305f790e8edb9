"""The board, with the history that a repetition needs. A position never changes once made."""

from typing import Self

import chess
from msgspec import Struct

from chessdada.wire.refusal import Code, Refusal
from games.rules.terms import Color, Reason

Fingerprint = tuple[int | None, ...]


class Position(Struct, frozen=True):
    board: chess.Board
    seen: tuple[Fingerprint, ...]  # since the last capture or pawn move; this position is last

    @classmethod
    def of(cls, fen: str = chess.STARTING_FEN) -> Self:
        board = chess.Board(fen)
        return cls(board, (_fingerprint(board),))

    @property
    def turn(self) -> Color:
        return Color.WHITE if self.board.turn else Color.BLACK

    def legal(self, uci: str) -> chess.Move:
        try:
            move = self.board.parse_uci(uci)
        except ValueError:
            move = chess.Move.null()
        if not move:  # python-chess reads 0000 as a pass.
            raise Refusal(Code.ILLEGAL_MOVE, f"{uci[:10]!r} is not a legal move here.")
        return move

    def after(self, uci: str) -> "Position":
        board = self.board.copy(stack=False)
        board.push(chess.Move.from_uci(uci))
        earlier = self.seen if board.halfmove_clock else ()
        return Position(board, (*earlier, _fingerprint(board)))

    def ending(self) -> Reason | None:
        """Why the game is over on the board, if it is. Mate outranks every draw."""
        if not any(self.board.generate_legal_moves()):
            return Reason.CHECKMATE if self.board.is_check() else Reason.STALEMATE
        if self.board.is_insufficient_material():
            return Reason.INSUFFICIENT_MATERIAL
        if self.seen.count(self.seen[-1]) >= 3:
            return Reason.REPETITION
        return Reason.FIFTY_MOVES if self.board.halfmove_clock >= 100 else None

    def lacks_material(self, color: Color) -> bool:
        return self.board.has_insufficient_material(color is Color.WHITE)


def _fingerprint(board: chess.Board) -> Fingerprint:
    """What FIDE 9.2 compares: the pieces, the turn, and the rights that could be used."""
    return (
        board.pawns,
        board.knights,
        board.bishops,
        board.rooks,
        board.queens,
        board.kings,
        board.occupied_co[chess.WHITE],
        board.turn,
        board.clean_castling_rights(),
        board.ep_square if board.has_legal_en_passant() else None,
    )
