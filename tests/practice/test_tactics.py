"""The shipped forks, pins and hanging pieces. `--full` has Stockfish check all of them."""

import random
from collections import defaultdict

import chess
import pytest
from chess.engine import Cp, Limit, SimpleEngine

from games.practice.models import Puzzle, Theme
from games.practice.puzzles import tactic_puzzles, tactics
from tests.fair_play.league import STOCKFISH
from tests.practice.shipped import MATES, TACTICS, rows_of, set_up, stock_shipped_puzzles

THEMES = {"fork", "pin", "hangingPiece"}


def by_theme():
    found = defaultdict(list)
    for row in rows_of(TACTICS):
        (theme,) = THEMES.intersection(row["Themes"].split())
        found[theme].append(row)
    return found


@pytest.fixture
def engine(stockfish):
    with SimpleEngine.popen_uci(STOCKFISH) as running:
        yield running


@pytest.mark.parametrize(
    ("fen", "line", "theme"),
    [
        ("r3k3/8/8/3N4/8/8/8/4K3 w", "Nc7+ Kd7 Nxa8", "fork"),
        ("4k3/8/2r1r3/8/3P4/8/8/K7 w", "d5 Rc7 dxe6", "fork"),
        ("4k3/8/2q5/8/P7/8/8/4KB2 w", "Bb5 Qxb5 axb5", "pin"),
        ("4k3/8/3p4/4n3/8/8/5P2/K3R3 w", "f4 Kd7 fxe5", "pin"),
        ("4k3/4n3/8/3b4/8/2N5/8/K3R3 w", "Nxd5", "pin"),
        ("4k3/8/8/3b4/8/2N5/8/K7 w", "Nxd5", "hangingPiece"),
        pytest.param("4k3/8/4p3/3q4/8/2N5/8/K7 w", "Nxd5", None, id="defended"),
        pytest.param("4k3/8/8/3p4/8/2N5/8/K7 w", "Nxd5", None, id="only a pawn"),
        pytest.param("4q3/8/8/4k3/8/8/8/K6R w", "Re1+ Kd5 Rxe8", None, id="a skewer"),
    ],
)
def test_a_line_is_named_by_its_tactic(fen, line, theme):
    board = chess.Board(fen)
    played = board.copy()
    assert tactics.theme_of(board, [played.push_san(san) for san in line.split()]) == theme


def test_each_theme_has_dozens_of_puzzles_from_easy_to_hard():
    for theme in THEMES:
        ratings = [int(row["Rating"]) for row in by_theme()[theme]]
        assert len(ratings) >= 36
        assert max(ratings) - min(ratings) >= 200


def shields_a_greater_piece(board, square):
    """Whether lifting the piece would expose a greater one."""
    color = board.color_at(square)
    lifted = board.copy(stack=False)
    lifted.remove_piece_at(square)
    return any(
        lifted.attackers(not color, each) - board.attackers(not color, each)
        for each in chess.SquareSet(lifted.occupied_co[color])
        if lifted.piece_type_at(each) > board.piece_type_at(square)
    )


def test_each_shipped_puzzle_shows_its_theme():
    """Written apart from `tactics`, so that one mistake cannot pass both."""
    for theme, rows in by_theme().items():
        for row in rows:
            board, (key, *rest) = set_up(row)
            assert board.is_valid(), row
            taken = board.piece_type_at(key.to_square) or 0
            board.push(key)
            pieces = board.occupied_co[board.turn] & ~board.pawns
            attacked = board.attacks(key.to_square) & pieces
            defenders = board.attackers(board.turn, key.to_square)
            if theme == "hangingPiece":
                assert (taken > chess.PAWN, list(defenders), rest) == (True, [], []), row
            elif theme == "fork":
                assert len(attacked) >= 2, row
                assert rest[1].from_square == key.to_square, row
                assert rest[1].to_square in attacked or rest[0].from_square in attacked, row
            else:
                pinned = defenders if taken > chess.PAWN else attacked
                assert any(shields_a_greater_piece(board, each) for each in pinned), row


def test_each_move_of_a_solution_wins_and_no_other_does(engine, full):
    """The margins are wider than the composer's, since versions of Stockfish score differently."""
    rows = rows_of(TACTICS)
    for row in rows if full else random.Random(1).sample(rows, 6):
        board, line = set_up(row)
        for ply, move in enumerate(line):
            if ply % 2 == 0:
                best, second = engine.analyse(board, Limit(depth=13), multipv=2, game=object())
                assert best["pv"][0] == move, row
                assert second["score"].relative < Cp(160) < best["score"].relative, row
            board.push(move)


def test_the_composer_refuses_a_position_with_two_ways_to_win(engine):
    def solution(fen):
        return tactic_puzzles.solution(engine, chess.Board(fen), "hangingPiece", depth=10)

    assert solution("6k1/pp3pp1/7p/3r4/8/7P/PP3PP1/3R2K1 w") == [chess.Move.from_uci("d1d5")]
    assert solution("6k1/pp2bpp1/7p/3r4/8/2N4P/PP3PP1/3R2K1 w") == []


def test_an_existing_site_gains_the_tactics_and_keeps_its_puzzles_ids(db):
    Puzzle.objects.all().delete()
    Theme.objects.all().delete()
    stock_shipped_puzzles([MATES])
    before = set(Puzzle.objects.values_list("id", "key"))
    stock_shipped_puzzles([TACTICS, TACTICS])
    after = set(Puzzle.objects.values_list("id", "key"))
    assert (before <= after, len(after - before)) == (True, len(rows_of(TACTICS)))
    assert set(Theme.objects.values_list("name", flat=True)) >= THEMES
