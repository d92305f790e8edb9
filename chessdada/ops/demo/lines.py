"""Makes up the moves of whole games."""

from random import Random

import chess

from chessdada.ops.demo.picker import lead, pick
from games.rules.position import Position
from games.rules.terms import Reason

OPENINGS = (
    "e4 e5 Nf3 Nc6 Bc4 Bc5",
    "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6",
    "e4 e5 Nf3 Nc6 d4 exd4",
    "e4 e5 Nc3 Nf6",
    "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6",
    "e4 e6 d4 d5 e5 c5",
    "e4 c6 d4 d5 exd5 cxd5",
    "e4 d5 exd5 Qxd5",
    "d4 d5 c4 e6 Nc3 Nf6",
    "d4 d5 Bf4 Nf6 e3 e6",
    "d4 Nf6 c4 g6 Nc3 Bg7",
    "c4 e5 Nc3 Nf6 g3 d5",
)
CLUB_STRENGTH = 1600
PLIES_BEFORE_STEERING = 50
MAX_PLIES = 20_000  # No game can be this long.


def contest(white: int, black: int, rng: Random, max_plies: int) -> list[str]:
    """Return the moves of a game between players of these strengths.

    It stops when the game ends, at `max_plies`, or when the side to move has been far behind for
    three turns.
    """
    line, position = _after_opening(rng)
    resign_deficit = rng.choice((5, 6, 8, 9, 12, 40))  # Some play on until mate.
    behind = {chess.WHITE: 0, chess.BLACK: 0}
    while len(line) < max_plies and not position.ending():
        board = position.board
        behind[board.turn] = behind[board.turn] + 1 if lead(board) <= -resign_deficit else 0
        if behind[board.turn] >= 3 and len(line) > 24:
            break
        line.append(pick(board, white if board.turn else black, rng).uci())
        position = position.after(line[-1])
    return line


def unfinished(rng: Random, plies: int) -> list[str]:
    """Return exactly `plies` half-moves of a game that has not ended."""
    return ending_in(None, rng, plies)


def ending_in(reason: Reason | None, rng: Random, max_plies: int = MAX_PLIES) -> list[str]:
    """Return the moves of a game that ends on the board for `reason`, or with None goes on."""
    while True:
        line, position = _after_opening(rng)
        while len(line) < max_plies and not position.ending():
            aim = reason if len(line) >= PLIES_BEFORE_STEERING else None
            line.append(_move_towards(aim, position, rng).uci())
            position = position.after(line[-1])
        if position.ending() is reason:
            return line[:max_plies]


def _after_opening(rng: Random) -> tuple[list[str], Position]:
    """Return the UCI moves of a random common opening, and the position that they lead to."""
    line, position = [], Position.of()
    for san in rng.choice(OPENINGS).split():
        line.append(position.board.parse_san(san).uci())
        position = position.after(line[-1])
    return line, position


def _move_towards(aim: Reason | None, position: Position, rng: Random) -> chess.Move:
    """Pick a move that brings a kind of draw nearer. With any other aim, pick an ordinary move."""
    board, strength, moves = position.board, CLUB_STRENGTH, []
    if aim is Reason.STALEMATE and board.occupied_co[not board.turn].bit_count() <= 2:
        endings = {move: position.after(move.uci()).ending() for move in board.legal_moves}
        stalemates = [move for move in endings if endings[move] is Reason.STALEMATE]
        moves = stalemates or [move for move in endings if not endings[move]]
    elif aim in (Reason.STALEMATE, Reason.INSUFFICIENT_MATERIAL):
        strength, moves = 0, list(board.generate_legal_captures())
    elif aim in (Reason.REPETITION, Reason.FIFTY_MOVES):
        moves = [move for move in board.legal_moves if not board.is_zeroing(move)]
    if aim is Reason.REPETITION:
        again = [move for move in moves if position.after(move.uci()).seen[-1] in position.seen]
        moves = again or moves
    return pick(board, strength, rng, moves)
