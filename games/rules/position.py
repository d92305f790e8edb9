"""Represents a position, with the history that is needed to detect a repetition."""

from typing import Self

import chess
from msgspec import Struct

from chessdada.refusal import Code, Refusal
from chessdada.words import gettext
from games.rules.terms import Color, Reason

Fingerprint = tuple[int | None, ...]

_TURNS = {chess.WHITE: Color.WHITE, chess.BLACK: Color.BLACK}


class Position(Struct, frozen=True):
    """An immutable position. Playing a move returns a new one, so never change `board`."""

    board: chess.Board
    turn: Color
    seen: tuple[Fingerprint, ...]  # since the last capture or pawn move; this position is last

    @classmethod
    def of(cls, fen: str | None = None) -> Self:
        """Create a position from a FEN, or the usual first one, with no history."""
        board = chess.Board(fen or chess.STARTING_FEN)
        return cls(board, _TURNS[board.turn], (_fingerprint(board),))

    def legal(self, uci: str) -> chess.Move:
        """Parse a UCI move, and raise a refusal unless it is legal here."""
        try:
            move = self.board.parse_uci(uci)
        except ValueError:
            move = chess.Move.null()
        if not move:  # python-chess reads 0000 as a pass.
            raise Refusal(
                Code.ILLEGAL_MOVE, gettext("“%(uci)s” is not a legal move here.", uci=uci[:10])
            )
        return move

    def after(self, uci: str) -> "Position":
        """Return the position after a UCI move, without checking that the move is legal."""
        board = self.board.copy(stack=False)
        board.push(chess.Move.from_uci(uci))
        return self._leading_to(board)

    def play(self, move: chess.Move) -> "tuple[str, Position]":
        """Return a legal move's SAN and the position after it, making the move only once."""
        board = self.board.copy(stack=False)
        return board.san_and_push(move), self._leading_to(board)

    def _leading_to(self, board: chess.Board) -> "Position":
        earlier = self.seen if board.halfmove_clock else ()
        return Position(board, _TURNS[board.turn], (*earlier, _fingerprint(board)))

    def ending(self) -> Reason | None:
        """Return why the game is over on the board, or None. Mate takes precedence over draws."""
        if not any(self.board.generate_legal_moves()):
            return Reason.CHECKMATE if self.board.is_check() else Reason.STALEMATE
        if self.board.is_insufficient_material():
            return Reason.INSUFFICIENT_MATERIAL
        if self.seen.count(self.seen[-1]) >= 3:
            return Reason.REPETITION
        return Reason.FIFTY_MOVES if self.board.halfmove_clock >= 100 else None

    def lacks_material(self, color: Color) -> bool:
        """Say whether `color` has too little material ever to mate."""
        return self.board.has_insufficient_material(color is Color.WHITE)


def _fingerprint(board: chess.Board) -> Fingerprint:
    """Return what FIDE 9.2 compares: the pieces, the turn, and the rights that could be used."""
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
