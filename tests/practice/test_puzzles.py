import random
from operator import attrgetter

import chess
import pytest

from games.practice.models import Puzzle, Theme
from games.practice.puzzles import mates, reading
from tests.practice.shipped import MATES, TACTICS, rows_of, set_up, stock_shipped_puzzles

SHIPPED = rows_of(MATES)


def forces_mate(board, move, within):
    """Written apart from the composer's proof, so that one mistake cannot pass both."""
    board = board.copy(stack=False)
    board.push(move)
    if within == 1 or board.is_game_over():
        return board.is_checkmate()

    def falls(defence):
        after = board.copy(stack=False)
        after.push(defence)
        replies = sorted(after.legal_moves, key=after.gives_check, reverse=True)
        return any(forces_mate(after, reply, n) for n in range(1, within) for reply in replies)

    return all(map(falls, board.legal_moves))


def test_each_shipped_solution_mates_against_any_defence():
    assert len({row["FEN"] for row in SHIPPED}) >= 100
    assert {len(set_up(row)[1]) for row in SHIPPED} == {1, 3, 5}
    for row in SHIPPED:
        board, line = set_up(row)
        length = (len(line) + 1) // 2
        assert f"mateIn{length}" in row["Themes"].split()
        assert forces_mate(board, line[0], length), row
        for move in line:
            board.push_uci(move.uci())
        assert board.is_checkmate(), row


def test_a_shipped_puzzle_has_no_other_or_faster_mate_to_refuse(full):
    for row in SHIPPED if full else random.Random(1).sample(SHIPPED, 8):
        board, line = set_up(row)
        for ply in range(0, len(line) - 1, 2):
            length = (len(line) - ply + 1) // 2
            assert list(mates.mating_moves(board, length)) == [line[ply]], row
            assert not mates.can_mate(board, length - 1), row
            board.push(line[ply])
            board.push(line[ply + 1])


@pytest.mark.parametrize(
    ("fen", "length", "solution"),
    [
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", 2, "a1a6 b7a6 b6b7"),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", 1, None),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", 3, None),
        ("7k/8/8/8/8/8/RR6/K7 w - - 0 1", 2, None),  # Either rook can start.
        ("k7/2K5/8/1P6/8/8/8/8 w - - 0 1", 1, None),  # b6 is stalemate.
    ],
)
def test_the_composer_takes_only_a_single_fastest_mate(fen, length, solution):
    line = mates.solution(chess.Board(fen), length)
    assert (line and " ".join(map(str, line))) == solution


@pytest.mark.parametrize("migration", [MATES, TACTICS], ids=["mates", "tactics"])
def test_importing_reads_the_shipped_puzzles_as_a_new_site_stores_them(db, migration):
    """So a puzzle's key stays the same, and no later import adds it twice."""
    Puzzle.objects.all().delete()
    stock_shipped_puzzles([migration])
    fields = attrgetter("key", "fen", "moves", "rating", "themes", "source")
    stored = Puzzle.objects.order_by("id")
    with migration.SHIPPED.open("rb") as file:
        assert list(map(fields, reading.puzzles(file))) == list(map(fields, stored))


def test_puzzles_come_near_the_level_by_theme_and_without_repeats(site):
    stock_shipped_puzzles()
    assert Puzzle.objects.count() == len(SHIPPED) + len(rows_of(TACTICS))

    def ask(**wanted):
        return site.http.get(f"{site.url}/puzzles/next", params=wanted).json()

    for level in (700, 1100, 1500):
        assert abs(ask(level=level)["rating"] - level) < 200
    theirs = set(Puzzle.objects.filter(themes__contains="backRank").values_list("id", flat=True))
    seen = []
    for _ in range(len(theirs) + 1):
        seen.append(ask(level=0, theme="backRankMate", seen=",".join(map(str, seen)))["id"])
    assert set(seen[:-1]) == theirs
    assert seen[-1] in seen[: (len(theirs) + 1) // 2]
    assert ask(level=1000, theme="mateIn")["code"] == "not_found"
    assert ask(level="high")["message"] == "level: Enter a whole number."
    assert ask(level=1000, seen="9" * 30)["message"].startswith("seen:")
    assert str(Theme.objects.get(name="mateIn2")) == "Mate in 2"


def test_a_live_game_opens_in_analysis_for_nobody_until_it_ends(site):
    match = site.match().play("f3 e5 g4")
    assert site.page(f"/analysis?game={match.id}").status_code == 403
    match.play("Qh4#")
    assert site.page(f"/analysis?game={match.id}").status_code == 200
    for unknown in ("nothing", "", "%00"):
        assert site.page(f"/analysis?game={unknown}").status_code == 404
