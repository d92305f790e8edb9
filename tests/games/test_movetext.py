"""Reading and writing moves gives what python-chess gives, which takes longer over both."""

from random import Random

import chess
import chess.pgn
import pytest

from games import movetext
from games.movetext import Moves

BLACK_TO_MOVE = "r3k2r/1P4P1/2n1n3/8/8/2N1N3/1p4p1/R3K2R b KQkq - 0 17"


def random_game(seed, fen=chess.STARTING_FEN):
    random, board = Random(seed), chess.Board(fen)
    for _ in range(random.randrange(1, 200)):
        if legal := list(board.legal_moves):
            board.push(random.choice(legal))
    return board


def careless(board, move, random):
    """Spell a move in one of the ways that people and programs do."""
    san = board.san(move)
    spellings = [
        san,
        san.rstrip("+#"),
        san.rstrip("+#") + "+",
        san.replace("=", ""),
        board.lan(move),
    ]
    if board.piece_type_at(move.from_square) != chess.PAWN:
        spellings += [san.replace("x", ""), san.replace("O", "0")]
    return random.choice(spellings)


@pytest.mark.parametrize("seed", range(30))
def test_carelessly_written_moves_are_stored_in_standard_form(seed):
    played, board, random, typed = random_game(seed).move_stack, chess.Board(), Random(seed), []
    for move in played:
        typed.append(careless(board, move, random))
        board.push(move)
    (read,) = movetext.read_each([" ".join(typed) + " 1/2-1/2"])
    assert read == (Moves.of(move.uci() for move in played), "1/2-1/2", (), False)


@pytest.mark.parametrize("fen", [None, BLACK_TO_MOVE])
@pytest.mark.parametrize("has_clocks", [False, True])
def test_moves_are_written_as_python_chess_writes_them(fen, has_clocks):
    for seed in range(10):
        board, random = random_game(seed, fen or chess.STARTING_FEN), Random(seed)
        game = chess.pgn.Game.from_board(board)
        game.headers["Result"], clocks = "0-1", []
        for node in game.mainline() if has_clocks else ():
            clocks.append(random.randrange(10**4) * random.choice([1, 100, 1000]))
            node.set_clock(clocks[-1] / 1000)
        san = movetext.in_san([move.uci() for move in board.move_stack], fen)
        theirs = game.accept(chess.pgn.StringExporter(headers=False, columns=80))
        assert movetext.write(san, clocks, "0-1", fen) == theirs
