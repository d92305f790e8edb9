"""Tournaments whose games are played here."""

from datetime import UTC, datetime

import pytest
from django.db import OperationalError

from games.models import Game
from lobby.models import Abort
from lobby.tournaments.models import Board
from lobby.tournaments.play import arranged
from ratings import audit
from tests.harness.clients import FOOLS_MATE, eventually
from tests.tournaments.events import Event


@pytest.fixture
def live(site):
    return Event(site, 4, play="live", rounds=2)


def games(event, round):
    return [each["game"] for each in event.boards(round)]


def test_a_live_swiss_starts_pairs_and_finishes_by_itself(site):
    starts_at = datetime.fromtimestamp(site.clock.time / 1000 + 5, UTC).isoformat()
    event, watcher = Event(site, 4, play="live", rounds=2, starts_at=starts_at), site.visitor()
    watcher.ask("tournament.join", tournament=event.id)
    assert len(watcher.take("tournament.state")["standings"]) == 4
    event.tabs["P1_"].ask("table.open", room="main", initial=60, increment=0)
    event.tabs["P1_"].ask("player.block", name="P3_")
    site.wait(4)
    assert event.now["status"] == "planned"
    site.wait(2)
    assert event.tabs["P1_"].take("game.started")["game"] == games(event, 1)[0]
    assert event.sheet(1) == ["P1_ ? P3_", "P4_ ? P2_"]
    event.play(1)
    eventually(lambda: any(each["result"] for each in watcher.take("tournament.diff")["boards"]))
    site.wait(0)
    site.wait(29)
    assert event.now["round"] == 1
    site.wait(1)
    event.play(2)
    site.wait(0)
    assert (event.now["status"], sorted(event.points.values())) == ("finished", [0, 1, 1, 2])
    assert list(audit.faults()) == []


def test_a_no_show_forfeits_after_the_wait_and_sits_out_until_they_are_back(site, live):
    live.tabs["P3_"].close()
    live.do("POST", "/start")
    live.play(1)
    site.wait(59)
    assert live.sheet(1)[0] == "P1_ ? P3_"
    site.wait(1)
    assert (live.sheet(1)[0], Game.objects.count()) == ("P1_ +- P3_", 1)
    live.connect("P3_")
    site.wait(30)
    assert "P3_" not in str(live.sheet(2))
    assert live.do("POST", "/entries", by="P3_")["players"] == 4


def test_someone_in_another_game_is_waited_for_and_an_abort_is_a_forfeit(site, live):
    elsewhere = site.match(live.people["P1_"])
    live.do("POST", "/start")
    live.tabs["P4_"].ask("game.abort", game=games(live, 1)[1])
    assert (games(live, 1), live.sheet(1)[1]) == ([None, None], "P4_ -+ P2_")
    elsewhere.play(FOOLS_MATE)
    site.wait(1)
    assert games(live, 1)[0]


def test_a_result_and_its_board_are_stored_together_or_not_at_all(site, live, monkeypatch):
    live.do("POST", "/start")
    match = live.match(live.boards(1)[0]).play("f3 e5 g4")

    def fail(*arguments, **options):
        raise OperationalError

    with monkeypatch.context() as patch:
        patch.setattr(Board, "save", fail)
        assert match.black.refusal("game.move", game=match.id, ply=4, uci="d8h4") == "unavailable"
    assert (Game.objects.get(id=match.id).result, live.sheet(1)[0]) == ("", "P1_ ? P3_")
    site.wait(1)
    live.connect("P1_", "P3_")
    live.match(live.boards(1)[0]).black.ask("game.move", game=match.id, ply=4, uci="d8h4")
    assert live.sheet(1)[0] == "P1_ 0-1 P3_"


def test_a_restart_costs_no_wait_no_break_and_no_game(site, live):
    live.tabs["P3_"].close()
    live.do("POST", "/start")
    aborted = games(live, 1)[1]
    site.wait(20)
    site.restart(down_for=600)
    assert site.get(f"/games/{aborted}")["reason"] in (None, "aborted")
    live.connect("P1_", "P2_", "P4_")
    site.wait(1)
    eventually(
        lambda: (
            site.wait(1)
            or games(live, 1)[1] not in (None, aborted)
            or site.get(f"/games/{aborted}")["status"] == "live"
        )
    )
    live.play(1)
    site.wait(45)
    live.connect("P3_")
    site.wait(1)
    live.play(1)
    assert live.sheet(1) == ["P1_ 0-1 P3_", "P4_ 0-1 P2_"]
    site.wait(0)
    site.wait(10)
    site.restart(down_for=100)
    live.connect(*live.people)
    site.wait(19)
    assert live.now["round"] == 1
    site.wait(1)
    assert all(games(live, 2))


def test_ending_all_games_counts_against_nobody_and_leaves_the_boards(site, live, admin):
    live.do("POST", "/start")
    first = live.match(live.boards(1)[0]).play("e4 e5 Nf3")
    assert live.refusal("PUT", "/rounds/1/boards/1", result="1-0") == (409, "not_now")
    assert live.refusal("POST", "/finish") == (409, "not_now")
    live.press(admin, "end-all-games")
    ended = first.white.take("game.ended")
    assert (ended["reason"], ended["aborted_by"], Abort.objects.count()) == ("aborted", None, 0)
    site.wait(120)
    assert (games(live, 1), live.now["held"]) == ([None, None], True)
    live.type(1, "1/2-1/2")
    live.press(admin, "start-again")
    site.wait(1)
    assert [bool(game) for game in games(live, 1)] == [False, True]


def test_a_held_round_can_be_paired_and_changed_before_it_starts(site, live, admin):
    live.do("POST", "/start")
    live.press(admin, "hold")
    live.play(1)
    site.wait(100)
    assert live.now["round"] == 1
    live.do("PUT", "/rounds/2")
    site.wait(100)
    assert games(live, 2) == [None, None]
    live.press(admin, "hold?undo=True")
    site.wait(0)
    assert all(games(live, 2))


def test_an_arranged_game_starts_when_both_are_ready(site):
    event = Event(site, 2, "round_robin", "arranged", double=True)
    event.do("POST", "/start")
    ready = "/rounds/2/boards/1/ready"
    assert event.refusal("POST", ready) == (403, "forbidden")
    event.do("POST", ready, by="P1_")
    assert "P1_ has asked to start" in event.tabs["P2_"].take("warning")["message"]
    site.wait(arranged.READY_FOR_MS / 1000)
    assert event.do("POST", ready, by="P2_")["boards"][0]["game"] is None
    game = event.do("POST", ready, by="P1_")["boards"][0]["game"]
    event.tabs["P1_"].ask("game.abort", game=game)
    assert event.sheet(2) == ["P2_ ? P1_"]
    event.do("PUT", "/rounds/2", deadline="2020-01-01T00:00:00Z")
    assert event.refusal("POST", ready, by="P1_") == (409, "not_now")


def test_a_small_arena_pairs_within_ten_seconds_and_keeps_its_streaks_over_a_restart(site):
    event = Event(site, 2, "arena", "live", minutes=1)

    def next_game_is_won_by_p1():
        for _ in range(10):
            if (board := event.boards(1)[-1])["result"] is None:
                return event.play(1, "1-0" if board["white"] == "P1_" else "0-1")
            site.wait(1)
        raise AssertionError("They waited too long.")

    event.do("POST", "/start")
    next_game_is_won_by_p1()
    next_game_is_won_by_p1()
    site.restart(down_for=3600)
    event.connect(*event.people)
    next_game_is_won_by_p1()
    assert event.points == {"P1_": 8, "P2_": 0}
    assert [each["white"] for each in event.boards(1)] == ["P1_", "P2_", "P1_"]

    event.do("DELETE", "/entries/P2_", by="P2_")
    for _ in range(3):
        site.wait(10)
    assert len(event.boards(1)) == 3
    event.do("POST", "/entries", by="P2_")
    for _ in range(7):
        site.wait(1)
    match = event.match(event.boards(1)[3]).play("f3 e5")
    site.wait(30)
    assert event.now["status"] == "running"
    match.play("g4 Qh4#")
    site.wait(1)
    assert (event.now["status"], event.points["P1_"], len(event.boards(1))) == ("finished", 12, 4)
