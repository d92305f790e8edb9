"""Outages of one process: a sleeping machine, and a database that is locked, full or slow."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from unittest.mock import Mock

import pytest
from django.db import OperationalError, connection, connections, transaction
from django.db.backends.signals import connection_created

from chessdada.live.models import Outage
from chessdada.live.process import heartbeat
from chessdada.refusal import Unavailable
from games import log
from games.queries import EventRow
from games.signals import game_finished
from tests.harness.clients import PATIENCE, eventually

MOVE = {"ply": 3, "uci": "g1f3"}


@contextmanager
def locked():
    """Another program holds a lock that keeps the site from writing."""
    held, done = threading.Event(), threading.Event()

    def hold():
        with transaction.atomic(), connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("LOCK live_pulse, games_event IN EXCLUSIVE MODE")
            held.set()
            done.wait(60)
        connections.close_all()

    with ThreadPoolExecutor(1) as thread:
        holding = thread.submit(hold)
        try:
            assert held.wait(15)
            yield
        finally:
            done.set()
        holding.result()


def test_a_timer_that_fires_as_the_machine_wakes_flags_nobody(site):
    match = site.match(initial=10).play("e4 e5")
    site.wait(4)
    site.freeze(3600)
    site.process.loop.call_soon_threadsafe(site.clock.ring)

    assert match.white.closing_code() == 1012
    game = match.come_back("white")
    assert (game["status"], game["clock"]["white"], game["clock"]["paused"]) == ("live", 6000, True)


def test_after_a_short_freeze_sockets_stay_and_play_goes_on_uncharged(site):
    match = site.match(initial=5).play("e4 e5")
    site.wait(3)
    site.freeze(4)
    match.play("Nf3")
    clock = match.game["clock"]
    assert (clock["white"], clock["black"], clock["running"]) == (2000, 5000, "black")


def test_a_beat_that_a_freeze_interrupts_is_followed_by_another(site, monkeypatch):
    def beat_and_freeze(*arguments, beat=heartbeat.beat):
        monkeypatch.setattr(heartbeat, "beat", beat)
        stored = beat(*arguments)
        site.freeze(3)
        return stored

    async def wake():
        await site.process.renew()
        site.freeze(3)
        monkeypatch.setattr(heartbeat, "beat", beat_and_freeze)
        await site.process.ensure_healthy()

    monkeypatch.setattr("chessdada.live.process.serving.WAIT_FOR_BEAT_SECONDS", PATIENCE)
    site.process.call(wake())
    assert site.process.healthy


def test_a_clock_that_is_set_back_is_an_outage_too(site):
    match = site.match(initial=60).play("e4 e5")
    site.freeze(-86_400)
    site.wait(0)
    match.come_back("white")
    match.come_back("black")
    site.wait(60.3)
    assert match.ending == ("0-1", "timeout")


def test_an_ending_that_waited_through_an_outage_is_not_stored(site):
    def stall(**_):
        game_finished.disconnect(stall)
        site.freeze(4)

    match = site.match(initial=5).play("e4 e5")
    game_finished.connect(stall)
    try:
        site.wait(5.3)
    finally:
        game_finished.disconnect(stall)
    assert (match.game["status"], Outage.objects.count()) == ("live", 1)


def test_while_the_database_is_locked_commands_are_refused_and_the_sockets_are_told(site):
    match = site.match(initial=5).play("e4 e5")
    with locked():
        site.freeze(4)
        assert match.white.refusal("game.move", game=match.id, **MOVE) == "unavailable"
        assert match.black.take("server.status")["available"] is False
        assert site.page("/healthz").status_code == 503
    assert match.black.take("server.status")["available"] is True
    assert site.page("/healthz").status_code == 200
    assert match.play("Nf3").game["clock"]["white"] == 5000


def test_a_full_database_is_an_outage_although_a_heartbeat_would_fit(site):
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite can be given a size limit.")

    def no_growth(connection, **_):
        connection.cursor().execute("PRAGMA max_page_count = 1")  # It is raised to today's size.

    match, write = site.match(initial=60).play("e4 e5"), site.process.database.write
    connection.cursor().execute("VACUUM")
    connection_created.connect(no_growth)
    try:
        site.process.call(write(connections.close_all))
        assert site.process.call(site.process.renew())
        with pytest.raises(Unavailable):
            site.process.call(write(log.append, [[EventRow(match.id, 99, "x" * 9000)]]))
        site.freeze(2)
        assert not site.process.call(site.process.renew())
        site.freeze(100)
        assert site.page("/healthz").status_code == 503
    finally:
        connection_created.disconnect(no_growth)
    eventually(lambda: site.page("/healthz").status_code == 200)
    assert match.come_back("white")["clock"]["white"] == 60_000


def test_a_beat_that_is_queued_behind_a_failing_write_probes_for_room(site, monkeypatch):
    failed, probes, queued = [], [], threading.Event()

    def fail_once_a_beat_is_queued():
        queued.wait(PATIENCE)
        failed.append(True)
        raise OperationalError

    def note_probe(clock, lease, probe, beat=heartbeat.beat):
        if failed:
            probes.append(probe)
        return beat(clock, lease, probe)

    async def beat_behind_a_write():
        await site.process.renew()
        write = asyncio.create_task(site.process.database.write_next(fail_once_a_beat_is_queued))
        beat = asyncio.create_task(site.process.renew())
        for _ in range(2):  # One turn of the loop queues the write, and the next queues the beat.
            await asyncio.sleep(0)
        queued.set()
        with pytest.raises(Unavailable):
            await write
        await beat

    monkeypatch.setattr(heartbeat, "beat", note_probe)
    site.process.call(beat_behind_a_write())
    assert probes[0] is True


def test_a_player_whose_move_cannot_be_stored_is_not_flagged_for_it(site, monkeypatch):
    match = site.match(initial=5).play("e4 e5")
    site.wait(1)
    with monkeypatch.context() as patch:
        patch.setattr(log, "add_events", Mock(side_effect=OperationalError))
        assert match.white.refusal("game.move", game=match.id, **MOVE) == "unavailable"
        with suppress(Unavailable):
            site.wait(20)
    assert match.play("Nf3").game["clock"]["white"] == 4000


def test_a_commit_whose_answer_is_lost_stands_once(site, monkeypatch):
    def commit_and_fail(decisions, append=log.append):
        won = append(decisions)
        if won == [True]:
            raise OperationalError("The connection was lost.")
        return won

    match = site.match(increment=5).play("e4 e5")
    monkeypatch.setattr(log, "append", commit_and_fail)
    match.play("Nf3")
    assert (len(match.black.heard("game.moved")), match.game["clock"]["white"]) == (3, 305_000)


@pytest.mark.parametrize("thinking", [0.5, 1])
def test_the_opponent_is_not_charged_for_a_slow_commit(site, monkeypatch, thinking):
    def slow(decisions):
        monkeypatch.undo()
        site.freeze(0.8)
        return log.append(decisions)

    match = site.match().play("e4 e5")
    monkeypatch.setattr(log, "append", slow)
    match.play("Nf3").black.heard("game.clock")
    site.wait(thinking)
    # A quick reply carries the allowance itself. Otherwise it is stored within a second or two.
    assert len(match.black.heard("game.clock")) == (thinking == 1)
    assert match.play("Nc6").game["clocks"][2:] == [300_000, 300_000 - thinking * 1000]


def test_after_a_crash_and_a_quick_restart_the_dead_processs_sockets_do_not_count(
    site, monkeypatch
):
    match = site.match().play("e4 e5")
    monkeypatch.setattr(heartbeat, "release", lambda *_: None)
    site.restart(down_for=3)
    assert match.game["clock"]["paused"]


def test_one_failed_write_gives_no_free_thinking_time(site, monkeypatch):
    match = site.match(initial=60).play("e4 e5")
    with monkeypatch.context() as patch:
        patch.setattr(log, "add_events", Mock(side_effect=OperationalError))
        assert match.white.refusal("game.move", game=match.id, **MOVE) == "unavailable"
    site.wait(0)
    site.wait(30)
    assert match.play("Nc3").game["clock"]["white"] == 30_000


def test_a_process_stops_although_a_task_swallows_its_cancellation(site):
    async def stubborn():
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        await asyncio.Event().wait()

    async def start():
        site.process.spawn(stubborn())

    site.process.call(start())
    site.restart()
    assert site.page("/healthz").status_code == 200
