"""A cluster that loses a process, Redis or its database."""

import signal
import time

import psycopg
import pytest

from tests.cluster.test_races import across
from tests.harness.clients import FOOLS_MATE, SCHOLARS_MATE, Match, eventually
from tests.harness.network import Network
from tests.harness.services import Redis


@pytest.mark.long
def test_a_dead_processs_players_leave_the_lists_and_its_deadlines_still_fire(cluster):
    split = across(cluster).play("e4 e5")
    stranded = cluster.b.match(initial=5).play("e4 e5")
    split.white.ask("lobby.join")
    cluster.b.kill()

    assert split.white.take("game.away", color="black")["grace"] > 110_000
    eventually(lambda: cluster.a.get(f"/games/{stranded.id}")["reason"] == "timeout")
    while split.people["black"].name not in split.white.take("lobby.diff")["gone"]:
        pass
    assert split.come_back("black", cluster.a)["away"]["black"] is None


@pytest.mark.long
def test_the_grace_starts_in_a_dead_processs_game_that_nobody_returns_to(cluster):
    stranded = cluster.b.match(initial=3600).play("e4 e5")
    cluster.b.kill()
    with psycopg.connect(cluster.a.environment["DATABASE_URL"], autocommit=True) as database:
        query = "SELECT count(*) FROM games_event WHERE data LIKE '%countdown_started%'"
        eventually(lambda: database.execute(query).fetchone() == (2,))
    assert cluster.a.get(f"/games/{stranded.id}")["status"] == "live"


@pytest.mark.long
def test_a_frozen_process_holds_nobody_up_and_closes_its_sockets_when_it_wakes(cluster):
    match = across(cluster).play("e4 e5 Nf3")
    frozen_tab = match.black
    cluster.b.signal(signal.SIGSTOP)
    match.white.take("game.away", color="black")
    match.come_back("black", cluster.a)
    match.play("Nc6")

    cluster.b.signal(signal.SIGCONT)
    assert frozen_tab.closing_code() == 1012
    assert match.come_back("white", cluster.b)["moves"] == match.game["moves"]


@pytest.mark.long
def test_a_process_that_alone_is_cut_off_sends_its_players_to_another(cluster, served):
    with Network(cluster.postgres.port) as network:
        url = cluster.a.environment["DATABASE_URL"].replace(
            str(cluster.postgres.port), str(network.port)
        )
        cut_off = served(DATABASE_URL=url, REDIS_URL=cluster.redis.url).start()
        match = Match(cut_off.guest(), cluster.a.guest()).play("e4 e5")
        network.dropping = True
        assert match.white.closing_code() == 1012
        match.come_back("white", cluster.a)
        assert match.play("Nf3").black.take("game.moved", ply=3)["clock"]["running"] == "black"
        cut_off.kill()


def test_without_redis_every_broadcast_is_lost_and_clients_still_get_everything(cluster):
    cluster.redis.stop()
    match = across(cluster)
    assert match.white.take("game.started")["game"] == match.id
    match.play(FOOLS_MATE)
    for tab in (match.white, match.black):
        assert tab.take("game.ended")["result"] == "0-1"
        assert tab.take("game.rated")["white"]["after"] == 1180
        assert [move["san"] for move in tab.heard("game.moved")] == FOOLS_MATE.split()

    cluster.redis.start()
    eventually(lambda: len(cluster.redis.subscribers()) == 2)
    assert cluster.a.log.read_text().count("Redis is away") == 1


@pytest.mark.long
def test_an_idle_site_stays_subscribed_to_redis(cluster, full):
    subscribers = cluster.redis.subscribers()
    time.sleep(65 if full else 12)  # redis-py's own timeouts are 5 s, and run on the real clock.
    assert cluster.redis.subscribers() == subscribers
    assert across(cluster).play(FOOLS_MATE).white.take("game.ended")["reason"] == "checkmate"


@pytest.mark.long
def test_while_the_database_is_away_commands_are_refused_and_nobody_pays(cluster):
    match = across(cluster, initial=5).play("e4 e5")
    cluster.postgres.stop()
    assert match.white.refusal("game.move", game=match.id, ply=3, uci="g1f3") == "unavailable"
    assert match.black.take("server.status")["available"] is False
    eventually(lambda: cluster.a.health() == cluster.b.health() == 503)
    assert cluster.a.call("GET", "/rooms").json()["code"] == "unavailable"
    page = cluster.b.page("/")
    assert (page.status_code, "cannot reach its database" in page.text) == (503, True)

    cluster.postgres.start()
    assert match.white.closing_code() == match.black.closing_code() == 1012
    eventually(lambda: cluster.a.health() == cluster.b.health() == 200)
    game = match.come_back("white")
    assert (game["status"], game["clock"]["paused"]) == ("live", True)
    assert game["clock"]["white"] > 3000
    match.come_back("black")
    match.play("Nf3 Nc6")
    eventually(lambda: cluster.b.page("/").status_code == 200)


def test_one_command_runs_several_workers_and_sigterm_pauses_their_games(served, postgres):
    with Redis() as redis:
        site = served(DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url)
        arguments = ("serve", "--port", str(site.port), "--workers", "2")
        site.start(*arguments)
        eventually(lambda: len(redis.subscribers()) == 2)
        assert site.match().play(SCHOLARS_MATE).ratings == (1220, 1180)

        match = site.match().play("e4 e5")
        site.process.terminate()
        assert (match.white.closing_code(), site.process.wait(30)) == (1012, 0)
        site.start(*arguments)
        assert match.come_back("white")["clock"]["paused"]
        site.kill()


@pytest.mark.long
@pytest.mark.long
def test_too_many_processes_for_the_database_are_a_clear_error(served, postgres):
    site = served(DATABASE_URL="").start()
    second = site.run("serve", "--port", "0")
    assert (second.returncode, "Another ChessDada is already serving" in second.stderr) == (1, True)
    for one_url in ({"REDIS_URL": "redis://127.0.0.1:1"}, {"DATABASE_URL": postgres.url()}):
        assert (
            "needs both DATABASE_URL and REDIS_URL" in site.run("--workers", "2", **one_url).stderr
        )
