"""Limits on open files, and checks that come from a load balancer."""

import socket
from contextlib import ExitStack

import pytest

from tests.harness.clients import eventually
from tests.harness.served import MANAGE
from tests.load.crowd import Crowd, statuses


def under_ulimit(served, option):
    return served(program=["sh", "-c", f'ulimit {option} && exec "$@"', "sh", *MANAGE]).start()


@pytest.mark.long
def test_300_pupils_get_the_lobby_from_a_server_that_started_with_256_files(served):
    site = under_ulimit(served, "-Sn 256")
    with Crowd(site.port) as crowd:
        assert statuses(crowd.send_many(300, "/")) == [200] * 300


def test_past_the_hard_limit_requests_are_refused_politely_and_games_go_on(served):
    site = under_ulimit(served, "-n 256")
    match = site.match().play("e4 e5")
    with ExitStack() as idle, Crowd(site.port) as crowd:
        for _ in range(160):
            idle.enter_context(socket.create_connection(("127.0.0.1", site.port)))
        refused = crowd.send("/").answer()
        assert (refused.status, refused.headers["Retry-After"]) == (503, "5")
        assert "Raise the hard limit" in site.log.read_text()
        for _ in range(200):
            idle.enter_context(socket.create_connection(("127.0.0.1", site.port)))
        assert match.play("Nf3").white.join(match.id)["clock"]["paused"] is False
    eventually(lambda: site.health() == 200 and site.page("/").status_code == 200)


@pytest.mark.parametrize(("token", "status"), [("a long secret", 200), ("a wrong one", 403)])
def test_health_and_metrics_answer_to_an_address_as_the_host(site, crowd, settings, token, status):
    settings.ALLOWED_HOSTS, settings.METRICS_TOKEN = ["chess.example.org"], "a long secret"
    headers = {"Host": "192.0.2.7:8000", "Authorization": f"Bearer {token}"}
    asked = [crowd.send(path, **headers) for path in ("/healthz", "/metrics", "/")]
    assert statuses(asked) == [200, status, 400]
