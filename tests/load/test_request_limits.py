"""Past a limit a request is refused quickly, unless it is its caller's only one."""

import json

import pytest
from websockets.exceptions import InvalidStatus

from chessdada.live.http import request_limits
from chessdada.live.http.request_limits import RequestLimits
from chessdada.live.rate_limiters import Rate, TokenBucket
from ratings.rankings import leaderboard
from tests.harness.clients import eventually
from tests.lichess.programs import Program, under_way
from tests.load.crowd import statuses

pytestmark = pytest.mark.usefixtures("limits_on")

PUPIL = {"Cookie": "sessionid=pupil"}


def until_open(site, count):
    eventually(lambda: site.process[RequestLimits].open == count)


@pytest.fixture
def stuck(slow):
    """The leaderboard's requests stay open until this is released."""
    return slow(leaderboard, "listed")


def test_a_caller_may_have_100_requests_open(site, crowd, stuck):
    waiting = crowd.send_many(100, "/rating-list?played=leaderboard", **PUPIL)
    until_open(site, 100)
    page, route, lichess = (
        crowd.send(path, **PUPIL).answer() for path in ("/", "/api/v1/rooms", "/api/user/Tal")
    )
    for refused in (page, route, lichess):
        assert (refused.status, refused.headers["Retry-After"]) == (429, "5")
        assert "100 requests open" in refused.text
    assert "will try again by itself" in page.text
    assert json.loads(route.text)["code"] == json.loads(lichess.text)["code"] == "rate_limited"
    assert crowd.send("/api/v1/rooms", Cookie="sessionid=classmate").answer().status == 200
    stuck.release()
    assert set(statuses(waiting)) == {200}


@pytest.mark.parametrize(
    ("limit", "status", "classmate"),
    [("MAX_OPEN_ANONYMOUS", 429, 200), ("MAX_OPEN_PER_ADDRESS", 429, 429), ("MAX_OPEN", 503, 200)],
)
def test_the_limits_of_anonymous_callers_an_address_and_the_process(
    site, crowd, stuck, monkeypatch, limit, status, classmate
):
    monkeypatch.setattr(request_limits, limit, 2)
    crowd.send_many(2, "/rating-list?played=leaderboard")
    until_open(site, 2)
    refused = crowd.send("/api/v1/rooms").answer()
    assert (refused.status, refused.headers["Retry-After"]) == (status, "5")
    assert crowd.send("/api/v1/rooms", **PUPIL).answer().status == classmate
    assert crowd.send("/api/v1/rooms", address="127.0.0.2").answer().status == 200


@pytest.mark.parametrize(("rate", "headers"), [("CLIENT_RATE", PUPIL), ("ADDRESS_RATE", {})])
@pytest.mark.parametrize("path", ["/ratings", "/api/v1/rooms", "/api/users/status"])
def test_over_the_rate_one_request_at_a_time_is_slowed_and_a_second_is_refused(
    site, crowd, monkeypatch, rate, headers, path
):
    monkeypatch.setattr(request_limits, rate, Rate(per_second=1, burst=3))
    assert [crowd.send(path, **headers).answer().status for _ in range(3)] == [200] * 3
    slowed = crowd.send(path, **headers)
    until_open(site, 1)
    refused = crowd.send(path, **headers).answer()
    assert (refused.status, "in bursts of 3" in refused.text, slowed.answered) == (429, True, False)
    site.wait(1)
    assert slowed.answer().status == 200


def test_a_handshake_counts_as_a_request(site, crowd, monkeypatch):
    monkeypatch.setattr(request_limits, "ADDRESS_RATE", Rate(per_second=1, burst=2))
    site.visitor(), site.visitor()
    crowd.send("/ratings")
    until_open(site, 1)
    with pytest.raises(InvalidStatus) as refused:
        site.visitor()
    response = refused.value.response
    assert (response.status_code, response.headers["Retry-After"]) == (429, "5")


def test_no_limit_of_their_address_slows_a_programs_move_but_a_bad_token_is_limited(
    site, crowd, monkeypatch
):
    program = Program(site, "Tal")
    path, _ = under_way(program, site.member("Euwe").tab())
    monkeypatch.setattr(request_limits, "MAX_OPEN_PER_ADDRESS", 0)
    program.post(f"{path}/move/g1f3")
    forged = crowd.send(f"{path}/resign", body="", Authorization="Bearer forged")
    assert forged.answer().status == 429


def test_a_school_of_1000_stays_within_its_rate_through_a_lesson():
    """Each pupil takes ten requests to sign in, all at once, and then makes one every 6 s."""
    school = TokenBucket(request_limits.ADDRESS_RATE, now=0)
    assert all(school.take(0) for _ in range(10 * 1000))
    assert all(school.take(now) for now in range(0, 45 * 60_000, 6))
