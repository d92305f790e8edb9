import signal
import time

from tests.harness.clients import eventually


def test_a_restart_longer_than_clock_and_grace_charges_nobody(site):
    match = site.match(initial=60).play("e4 e5")
    site.wait(2)
    match.play("Nf3")
    site.wait(3)
    site.restart(down_for=3600)

    paused = {"white": 58_000, "black": 57_000, "running": None, "paused": True, "first_move": None}
    assert (len(match.game["moves"]), match.game["clock"]) == (3, paused)
    assert match.game["away"] == {"white": 120_000, "black": 120_000}
    site.wait(100)
    assert match.come_back("white")["clock"] == paused
    assert (match.white.hello["game"], match.white.hello["color"]) == (match.id, "white")
    assert match.come_back("black")["clock"] == {**paused, "running": "black", "paused": False}
    site.wait(57.3)
    assert match.ending == ("1-0", "timeout")


def test_a_repetition_is_remembered_across_a_restart(site):
    match = site.match().play("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1")
    site.restart()
    assert match.come_back("black")["status"] == "live"
    assert match.play("Ng8").ending == ("1/2-1/2", "repetition")


def test_a_game_that_nobody_returns_to_is_aborted(site):
    match = site.match().play("e4 e5")
    site.restart()
    site.wait(120)
    assert (match.ending, match.ratings) == ((None, "aborted"), (1200, 1200))


def test_a_killed_server_keeps_every_announced_move_and_both_clocks(migrated):
    site = migrated(CHESSDADA_GRACE_SECONDS="4").start()
    match = site.match(initial=5).play("e4 e5 Nf3")
    told = match.black.take("game.moved", ply=3)["clock"]
    site.signal(signal.SIGKILL)
    time.sleep(5.5)  # Another process's clock cannot be injected. This outlasts clock and grace.
    site.start()

    game = match.come_back("white")
    assert game["moves"] == ["e2e4", "e7e5", "g1f3"]
    assert game["clock"]["paused"]
    assert game["clock"]["white"] == told["white"]
    assert game["clock"]["black"] > 4000
    assert game["away"]["black"] > 0
    assert match.come_back("black")["clock"]["running"] == "black"
    eventually(lambda: match.ending == ("1-0", "timeout"))
