"""Time-outs in real games, where the opponent has the material to mate but no way to."""

import random
import threading

import chess
import pytest

from games import log, unwinnable
from games.rules.position import Position
from tests.games.test_real_games import ending_on
from tests.games.timeouts import records
from tests.harness.clients import PATIENCE
from tests.harness.data import DATA, needs_data

DRAWN = ("1/2-1/2", "timeout")
LOCKED = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w"


@pytest.fixture
def set_up(site, monkeypatch):
    """Starts a ten-second game from a position other than the usual one."""

    def start(fen):
        position = Position.of(fen)
        monkeypatch.setattr(Position, "of", lambda _: position)
        match = site.match(initial=10)
        match.board = chess.Board(fen)
        return match

    return start


@pytest.fixture
def locked(set_up):
    return set_up(LOCKED).play("Kd1 Kd8 Ke1 Ke8")


def test_a_flag_is_a_draw_when_the_only_move_takes_the_last_piece(site, set_up):
    match = set_up("7k/8/7K/8/8/8/8/R7 w").play("Rb1 Kg8 Rg1+ Kh8 Rg8+")
    assert match.game["fen"].startswith("6Rk/8/7K/8/8/8/8/8 b")
    site.wait(11)
    assert match.ending == DRAWN


def test_a_flag_behind_locked_pawns_is_a_draw_as_of_when_it_was_called(site, locked):
    called = site.clock.time + 10_300
    site.wait(12)
    (ended,) = locked.black.heard("game.ended")
    assert (ended["result"], ended["reason"]) == locked.ending == DRAWN
    assert log.state_of(locked.id).ending.at == called
    assert locked.ratings == (1200, 1200)


def test_a_gap_in_the_pawns_makes_it_a_loss(site, set_up):
    match = set_up("4k3/8/8/p1p1p3/P1P1P3/8/8/4K3 w").play("Kd1 Kd8")
    site.wait(11)
    assert match.ending == ("0-1", "timeout")


def test_a_late_move_is_absent_and_the_flag_is_a_draw(site, locked):
    site.wait(10.1)
    assert locked.white.refusal("game.move", game=locked.id, ply=5, uci="e1f1") == "game_over"
    assert (locked.ending, len(locked.game["moves"])) == (DRAWN, 4)


def test_a_draw_accepted_too_late_is_a_drawn_flag(site, locked):
    locked.black.ask("game.draw", game=locked.id)
    site.wait(10.1)
    assert locked.white.refusal("game.draw", game=locked.id) == "game_over"
    assert locked.ending == DRAWN


def test_a_flag_that_only_the_sweep_finds_is_a_draw(site, locked):
    site.clock.alarms.clear()
    site.wait(11)
    assert locked.ending == DRAWN


def test_resigning_behind_locked_pawns_is_still_a_loss(locked):
    locked.white.ask("game.resign", game=locked.id)
    assert locked.ending == ("0-1", "resignation")


def test_other_games_go_on_during_a_search_and_its_own_waits(site, locked, monkeypatch):
    began, may_end, prove = threading.Event(), threading.Event(), unwinnable.cannot_mate

    def held_up(board, color):
        began.set()
        assert may_end.wait(PATIENCE)
        return prove(board, color)

    monkeypatch.setattr(unwinnable, "cannot_mate", held_up)
    other = site.match()
    other.board = chess.Board(LOCKED)
    site.wait(10.1)
    late = locked.white.send("game.move", game=locked.id, ply=5, uci="e1f1")
    assert began.wait(PATIENCE)
    resigned = locked.black.send("game.resign", game=locked.id)
    other.play("Kd1 Kd8")
    assert locked.ending == (None, None)

    may_end.set()
    assert locked.white.take(id=late)["code"] == "game_over"
    assert locked.black.take(id=resigned)["code"] == "game_over"
    assert (locked.ending, len(locked.game["moves"])) == (DRAWN, 4)


@needs_data
def test_a_recorded_game_that_was_scored_as_a_win_on_time_is_drawn(site, full):
    games = list(records(DATA / "timeouts" / "lichess_unwinnable_timeouts.pgn"))
    white, black, flags = site.guest(), site.guest(), 0
    for game in games if full else random.Random(1851).sample(games, 2):
        match = site.match(white, black, initial=5)
        for move in game.mainline_moves():
            if not ending_on(match.board):
                match.play(match.board.san(move))
        site.wait(6)
        assert match.ending == (ending_on(match.board) or DRAWN)
        flags += match.ending == DRAWN
        match.white.close()
        match.black.close()
    assert flags
