"""What `cannot_mate` proves, and above all what it must not. `--full` takes all the data."""

import random
import subprocess
import sys

import chess
import pytest

from games.unwinnable import blockade, cannot_mate, reach, search
from tests.games.timeouts import positions
from tests.harness.data import needs_data
from tests.harness.served import ROOT

WALL = "p1p1p1p1/P1P1P1P1"


def verdict(board, color):
    """The same with colours swapped, and with the board left as it was."""
    before = board.fen(en_passant="fen"), list(board.move_stack)
    proved = cannot_mate(board, color)
    assert (board.fen(en_passant="fen"), board.move_stack) == before
    assert cannot_mate(board.mirror(), not color) == proved
    return proved


@pytest.mark.parametrize(
    "fen",
    [
        pytest.param("4k3/8/8/8/8/8/r7/4K3 b", id="a bare king"),
        pytest.param("q3k3/8/8/8/8/8/8/4K1N1 b", id="a knight against a queen"),
        pytest.param("6Rk/8/7K/8/8/8/8/8 b", id="the only move takes the last piece"),
        pytest.param("k7/2Q5/8/8/8/8/8/K7 b", id="stalemate"),
        pytest.param("7k/8/8/8/8/8/5PPP/r5K1 w", id="already mated"),
        pytest.param(f"4k3/8/8/{WALL}/8/8/4K3 w", id="locked pawns"),
        pytest.param(f"4k3/p7/8/{WALL}/8/2P5/4K3 w", id="with spare pawn moves"),
        pytest.param(f"4kb2/8/8/{WALL}/8/8/4KB2 w", id="with bishops that can take nothing"),
        pytest.param(f"4k3/8/2B5/{WALL}/8/8/4K3 b", id="with a bishop that can only check"),
        pytest.param(f"6Qk/8/8/{WALL}/8/8/4K3 b", id="locked once the queen is taken"),
        pytest.param("k7/Pp5p/1P6/3K4/8/8/7P/8 w", id="a king shut in, with spare pawn moves"),
        pytest.param("8/1p6/8/4k3/8/6p1/1P4Pp/7K b", id="taking the last free pawn is stalemate"),
        pytest.param("8/3p4/3p4/8/k7/6p1/3P2Pp/7K w", id="also with two pawns against it"),
        pytest.param("8/kp6/8/1P6/8/6p1/1P4Pp/7K b", id="two free pawns that run out of moves"),
        pytest.param("k7/Pp4p1/1P6/3K4/8/8/6P1/8 w", id="also if the loser's king is shut in"),
    ],
)
def test_white_is_proved_unable_to_mate(fen):
    assert verdict(chess.Board(fen), chess.WHITE)


@pytest.mark.parametrize(
    ("fen", "line"),
    [
        pytest.param("R5k1/5ppp/8/8/8/8/8/K7 b", "", id="already mate"),
        pytest.param("2rkr3/3r4/1B3B2/8/8/8/8/7K b", "", id="by a check that no move gives"),
        pytest.param("kb6/8/1K6/8/8/8/8/5B2 w", "Bg2#", id="by a blocked flight"),
        pytest.param(
            "k7/Pp5p/1P6/4K1P1/8/8/8/8 w",
            "g6 h6 g7 h5 g8=Q#",
            id="before a king that is shut in runs out of pawn moves",
        ),
        pytest.param(
            "8/8/8/8/1p6/pP4p1/2kP2Pp/7K b",
            "Kxb3 d4 Kb2 d5 Ka1 d6 a2 d7 b3 d8=Q b2 Qd1+ b1=B Qd4#",
            id="by a shut-in king's second pawn, once the first is taken",
        ),
        pytest.param("7k/8/6K1/8/8/8/8/R7 b - - 99 80", "Kg8 Ra8#", id="beyond fifty moves"),
    ],
)
def test_nothing_is_proved_where_white_has_a_mate(fen, line):
    board = chess.Board(fen)
    assert not verdict(board, chess.WHITE)
    for san in line.split():
        board.push_san(san)
    assert board.is_checkmate()
    assert board.turn == chess.BLACK


def test_a_capture_en_passant_breaks_a_blockade():
    locked = "4k3/8/6p1/p1p2pPp/P1P2P1P/8/8/4K3 w - "
    assert verdict(chess.Board(locked + "-"), chess.WHITE)
    assert not verdict(chess.Board(locked + "f6"), chess.WHITE)
    assert not verdict(chess.Board("4k3/5p2/6p1/p1p3Pp/P1P2P1P/8/8/4K3 b"), chess.WHITE)


@pytest.mark.parametrize(
    "fen",
    [
        "8/8/8/8/8/8/8/8 w",
        f"8/8/8/{WALL}/8/8/4K3 w",
        f"k3k3/8/8/{WALL}/8/8/4K3 w",
        f"P3k3/8/8/{WALL}/8/8/4K3 w",
        "8/8/8/8/8/8/8/3kK3 w",
    ],
)
def test_nothing_is_proved_of_a_board_that_is_not_chess(fen):
    assert not verdict(chess.Board(fen), chess.WHITE)


def test_running_out_of_positions_is_no_proof(monkeypatch):
    monkeypatch.setattr(search, "MAX_POSITIONS", 1)
    assert not verdict(chess.Board("6Rk/8/7K/8/8/8/8/8 b"), chess.WHITE)


def test_it_is_imported_without_django():
    script = "import sys, games.unwinnable; sys.exit('django' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


def nearly_locked(lot):
    """A wall of pawns that may have a flaw, with a few pieces thrown on either side of it."""
    while True:
        board, rank = chess.Board(None), lot.randint(1, 5)
        for file in range(8):
            if file % 2 == 0 or lot.random() < 0.7:
                own = min(5, max(1, rank + file % 2 * lot.choice([-1, 1])))
                gap = 2 if own < 5 and lot.random() < 0.04 else 1
                board.set_piece_at(chess.square(file, own), chess.Piece.from_symbol("P"))
                board.set_piece_at(chess.square(file, own + gap), chess.Piece.from_symbol("p"))
        extras = lot.choices("BBBBbbbbPPppNnRrQq", k=lot.randint(0, 4))
        for symbol in ["K", "k", *extras]:
            empty = list(chess.SquareSet(~board.occupied & chess.BB_ALL))
            board.set_piece_at(lot.choice(empty), chess.Piece.from_symbol(symbol))
        board.turn = lot.random() < 0.5
        if board.status() in (chess.STATUS_VALID, chess.STATUS_TOO_MANY_WHITE_PAWNS):
            return board


def shut_in(lot):
    """One king is shut in its corner, and both sides have a few more pawns, mostly opposed."""
    while True:
        board = chess.Board("8/8/8/8/8/6p1/6Pp/7K w")
        for file in lot.sample(range(6), lot.choice([1, 1, 2])):
            ranks = sorted(lot.sample(range(1, 7), 3))
            for rank, symbol in zip(ranks, lot.choice(["Pp", "Pp", "Ppp", "PPp"]), strict=False):
                board.set_piece_at(chess.square(file, rank), chess.Piece.from_symbol(symbol))
        for symbol in ["k", *lot.choices("bnpPB", k=lot.choice([0, 0, 1]))]:
            empty = list(chess.SquareSet(~board.occupied & chess.BB_ALL))
            board.set_piece_at(lot.choice(empty), chess.Piece.from_symbol(symbol))
        board.turn = lot.random() < 0.5
        if board.is_valid():
            return board


def playout(board, lot, plies):
    board = board.copy()
    while board.ply() < plies and (moves := list(board.legal_moves)):
        board.push(lot.choice(moves))
        yield board


def test_random_play_never_takes_a_piece_beyond_its_reach(full):
    lot, surveyed = random.Random(1851), 0
    while surveyed < (3000 if full else 100):
        start = nearly_locked(lot)
        if not (found := reach.survey(start)):
            continue
        surveyed += 1
        reaches = {piece.start: piece.squares for piece in found.pieces}
        for board in playout(start, lot, 80):
            move = board.peek()
            origin, target = (chess.BB_SQUARES[each] for each in (move.from_square, move.to_square))
            reaches[target] = reaches.pop(origin)
            assert target & reaches[target], (start.fen(), board.move_stack)
            assert not (origin | target) & found.fixed, (start.fen(), board.move_stack)


def test_every_line_from_a_shut_in_king_stays_within_what_was_surveyed(full):
    lot, surveyed = random.Random(1853), 0
    while surveyed < (600 if full else 40):
        start = shut_in(lot)
        if not (found := reach.survey(start)):
            continue
        surveyed += 1
        is_proved = blockade.rules_out_mate(start)
        seen, waiting = set(), [start]
        while waiting:
            board = waiting.pop()
            assert not (is_proved and board.turn == chess.BLACK and board.is_checkmate()), start
            for move in board.legal_moves:
                origin, target = (
                    chess.BB_SQUARES[each] for each in (move.from_square, move.to_square)
                )
                mover = board.turn, board.piece_type_at(move.from_square)
                assert any(each[:2] == mover and each.squares & target for each in found.pieces), (
                    start
                )
                assert not (origin | target) & found.fixed, start
                after = board.copy(stack=False)
                after.push(move)
                if (key := search._key(after)) not in seen:
                    seen.add(key)
                    waiting.append(after)


def test_no_position_on_the_way_to_a_random_mate_is_proved(full):
    lot, mates = random.Random(1852), 0
    while mates < (500 if full else 10):
        line = [board.copy(stack=False) for board in playout(nearly_locked(lot), lot, 120)]
        if line and line[-1].is_checkmate():
            mates += 1
            for board in line[:3] + line[-5:]:
                assert not cannot_mate(board, not line[-1].turn), board.fen()


@pytest.mark.parametrize(
    ("fen", "line"),
    [
        (f"1b6/bk6/4B3/{WALL}/8/8/4K3 b", "Ka8 Bd5#"),
        ("1k6/8/1K6/8/8/8/8/7R w", "Rh8#"),
        ("kb6/8/1K6/8/8/8/8/5B2 w", "Bg2#"),
    ],
)
def test_a_mate_that_needs_no_pawn_to_move_is_not_ruled_out(fen, line):
    board = chess.Board(fen)
    for san in line.split():
        assert reach.survey(board)
        assert not blockade.rules_out_mate(board)
        board.push_san(san)
    assert board.is_checkmate()


@needs_data
def test_real_time_outs_that_were_draws_are_proved(full):
    draws = positions("lichess_draws.csv", "draw")
    draws = draws if full else random.Random(1851).sample(draws, 500)
    assert [board.fen() for board, color in draws if not verdict(board, color)] == []


@needs_data
def test_no_contrived_win_is_proved_a_draw(full):
    wins = positions("hard_positions.csv", "win")
    wins = wins if full else random.Random(1851).sample(wins, 100)
    assert [board.fen() for board, color in wins if verdict(board, color)] == []


@needs_data
def test_most_contrived_draws_are_proved(full):
    draws = positions("hard_positions.csv", "draw")
    draws = draws if full else random.Random(1851).sample(draws, 100)
    assert sum(cannot_mate(*each) for each in draws) >= 0.75 * len(draws)
