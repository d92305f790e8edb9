"""A game's log has a bound, is not replayed for each viewer, and reads true after an outage."""

from unittest.mock import Mock

import pytest

from chessdada.live.process import heartbeat
from games import log, rules
from games.live.referee import Referee
from games.live.sweep import DeadlineSweep
from games.live.synchronizer import GameSynchronizer
from tests.games.story import BLACK, WHITE, Story
from tests.harness.clients import eventually


def test_joining_and_dropping_10000_times_makes_a_short_log():
    game = Story(initial=3600).play("e4 e5")
    for _ in range(10_000):
        game.drop(WHITE).wait(0.1).join(WHITE)
    assert len(game.log) < 4 * (102 + 1000 / 30) + 10
    assert game.play("Nf3").state.countdown(WHITE) is None


@pytest.mark.parametrize("leaving", [False, True])
def test_a_player_whose_joins_are_put_off_does_not_lose_by_it(leaving):
    game = Story(initial=3600).play("e4 e5")
    for _ in range(110):
        game.drop(BLACK, leaving=leaving).join(BLACK)
    assert not game.state.black.links
    game.wait(30).join(BLACK).wait(200)
    assert (game.ending, game.state.countdowns) == (None, ())


def test_a_join_that_is_put_off_shows_the_game_and_takes_effect_later(site, monkeypatch):
    monkeypatch.setattr("games.rules.attendance.FREE_JOINS", -1)
    match = site.match().play("e4 e5")
    match.black.close()
    assert match.come_back("black")["away"]["black"] == 120_000
    match.play("Nf3")
    assert match.black.take("game.moved", ply=3)
    site.wait(30)
    assert match.white.take("game.back")["color"] == "black"


@pytest.mark.parametrize("in_memory", [True, False])
def test_viewers_do_not_each_replay_a_live_game(site, monkeypatch, in_memory):
    match = site.match().play("e4 e5")
    if not in_memory:  # As when another process serves its players.
        monkeypatch.setattr(Referee, "held", lambda *_: None)
    monkeypatch.setattr(rules, "replay", replay := Mock(wraps=rules.replay))
    for move in ("Nf3", "Nc6", "Bb5"):
        assert match.play(move).game["fen"] == match.board.fen()
        for path in ("/games/{}", "/api/v1/games/{}/pgn", "/game/export/{}"):
            assert site.page(path.format(match.id)).status_code == 200
    assert replay.call_count == (not in_memory)


def test_spectators_who_come_together_share_one_turn_at_the_game(site, slow):
    match, tabs = site.match().play("e4 e5"), [site.visitor() for _ in range(10)]
    looking = slow(Referee, "_catch_up")
    joins = [tab.send("game.join", game=match.id) for tab in tabs]
    looking.until_reached()
    eventually(lambda: site.get(f"/tables/{match.id}")["spectators"] == 10)
    looking.release()
    assert {tab.take(id=id)["type"] for tab, id in zip(tabs, joins, strict=True)} == {"ack"}
    assert len(looking.calls) == 1


@pytest.fixture
def crashed(site, monkeypatch):
    """A game just after a crash of ten minutes, before anything has stored its pause."""

    async def do_nothing(_):
        pass

    match = site.match(initial=60).play("e4 e5")
    site.wait(10)
    monkeypatch.setattr(heartbeat, "release", lambda *_: None)
    for service in (DeadlineSweep, GameSynchronizer):
        monkeypatch.setattr(service, "every_second", do_nothing)
    site.restart(down_for=600)
    return match


def test_the_first_reading_after_a_crash_shows_the_pause(site, crashed):
    stored = len(log.read(crashed.id))
    game = crashed.game
    assert (game["clock"]["white"], game["clock"]["paused"]) == (50_000, True)
    assert (game["away"], game["seq"]) == ({"white": 120_000, "black": 120_000}, stored - 1)
    assert '"white": 50000' in site.page(f"/games/{crashed.id}").text
    playing = site.http.get(
        f"{site.url}/api/account/playing", headers=crashed.people["white"].headers
    )
    assert playing.json()["nowPlaying"][0]["secondsLeft"] == 50


def test_so_does_the_state_that_a_move_without_a_join_is_sent(crashed):
    tab = crashed.people["white"].tab()
    tab.ask("game.move", game=crashed.id, ply=3, uci="g1f3")
    assert tab.take("game.state")["game"]["clock"]["white"] == 50_000


def test_a_reading_during_an_outage_shows_the_clocks_stopped(site, slow):
    match = site.match(initial=60).play("e4 e5")
    site.wait(10)
    slow(heartbeat, "beat").until_reached()
    site.freeze(600)
    clock = match.game["clock"]
    assert (clock["white"], clock["paused"], clock["running"]) == (50_000, True, None)
