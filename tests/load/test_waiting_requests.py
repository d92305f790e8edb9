"""However many requests arrive, a few threads answer them, fairly between callers."""

import json
import re
import threading

import pytest
from django.contrib.auth import hashers

from chessdada.players.models import Player
from chessdada.site import profile
from games import pgn
from ratings.calculators import curve
from tests.harness.clients import PASSWORD, SCHOLARS_MATE, eventually, submit, tab_of
from tests.load.crowd import statuses

JSON = {"Content-Type": "application/json"}
CURVE = json.dumps({"rating": 1500, "opponent": 1600})


@pytest.fixture
def tal(site):
    """A member who has played a game."""
    member = site.member("Tal")
    site.match(member).play(SCHOLARS_MATE)
    return member


def until_open(site, count):
    """Wait until the server has read this many requests, which it has yet to answer."""
    served = site._server.server_state.connections

    def open():
        cycles = [getattr(each, "cycle", None) for each in list(served)]
        return sum(bool(cycle) and not cycle.response_complete for cycle in cycles)

    eventually(lambda: open() == count)
    assert site.page("/healthz").status_code == 200  # The loop has had a turn since.


@pytest.mark.parametrize(
    ("path", "body", "owner", "step"),
    [
        ("/players/Tal", None, profile, "requested_page"),
        ("/api/v1/players/Tal/games?limit=200", None, Player.objects, "named"),
        ("/api/v1/players/Tal/games.pgn", None, pgn, "export"),
        ("/api/games/user/Tal", None, pgn, "export"),
        ("/api/v1/calculators/curve", CURVE, curve, "around"),
    ],
    ids=["profiles", "game lists", "exports", "Lichess exports", "calculators"],
)
def test_one_callers_flood_takes_two_threads_and_leaves_room_for_others(
    site, tal, crowd, slow, path, body, owner, step
):
    match, before = site.match().play("e4 e5"), threading.active_count()
    working = slow(owner, step)
    flood = crowd.send_many(60, path, body=body, **JSON)
    working.until_reached(2)
    until_open(site, 60)

    assert crowd.send("/ratings", address="127.0.0.2").answer().status == 200
    match.play("Nf3")
    assert (len(working.calls), threading.active_count() <= before + 4) == (2, True)
    working.release()
    assert set(statuses(flood)) == {200}


@pytest.fixture
def answered(site, monkeypatch):
    """The paths that Django has answered, in order."""
    paths = []

    def note(self, request, response):
        paths.append(request.get_full_path())
        return response

    monkeypatch.setattr("csp.middleware.CSPMiddleware.process_response", note)
    return paths


def fill_every_thread(site, crowd, slow):
    working = slow(curve, "around")
    for address in ("127.0.0.8", "127.0.0.9"):
        crowd.send_many(2, "/api/v1/calculators/curve", body=CURVE, address=address, **JSON)
    working.until_reached(4)
    return working


def test_addresses_take_turns_and_then_their_callers_and_then_parts_of_the_site(
    site, crowd, slow, answered
):
    working = fill_every_thread(site, crowd, slow)
    flood = crowd.send_many(30, "/ratings")
    until_open(site, 34)
    others = [
        crowd.send("/ratings?elsewhere", address="127.0.0.2"),
        crowd.send("/ratings?classmate", Cookie="sessionid=classmate"),
        crowd.send("/rating-list"),
    ]
    until_open(site, 37)
    working.release()
    assert set(statuses(flood + others)) == {200}
    pages = [path for path in answered if "calculators" not in path]
    assert {"/ratings?elsewhere", "/ratings?classmate", "/rating-list"} <= set(pages[:8])


def test_a_player_reloads_their_game_ahead_of_their_schools_queue(site, crowd, slow, answered):
    match = site.match().play("e4 e5")
    cookie = match.people["white"].cookie
    site.tab({**cookie, "Origin": site.url})
    working = fill_every_thread(site, crowd, slow)
    school = [crowd.send(f"/games/{match.id}", Cookie=f"sessionid=pupil{n}") for n in range(30)]
    until_open(site, 34)
    reload = crowd.send(f"/games/{match.id}?mine", **cookie)
    until_open(site, 35)
    working.release()
    assert set(statuses([*school, reload])) == {200}
    assert f"/games/{match.id}?mine" in [path for path in answered if "/games/" in path][:5]


def test_a_request_whose_client_has_gone_is_never_run(site, crowd, slow, answered):
    working = fill_every_thread(site, crowd, slow)
    abandoned = crowd.send("/ratings?abandoned")
    until_open(site, 5)
    abandoned.close()
    until_open(site, 4)
    working.release()
    assert site.page("/ratings").status_code == 200
    assert "/ratings?abandoned" not in answered


def test_static_files_take_no_thread(site, crowd, monkeypatch):
    script = re.search(r'type="module" src="(.+?)"', site.page("/").text)[1]
    started, start = [], threading.Thread.start
    monkeypatch.setattr(threading.Thread, "start", lambda self: (started.append(self), start(self)))
    assert set(statuses(crowd.send_many(20, script))) == {200}
    part = crowd.send(script, Range="bytes=3-6").answer()
    assert (part.status, part.text, started) == (206, site.page(script).text[3:7], [])


def test_a_school_that_signs_in_waits_without_a_thread_each_and_holds_up_no_page(site, crowd, slow):
    password = hashers.make_password(PASSWORD)
    Player.objects.bulk_create(Player(username=f"Pupil{n}", password=password) for n in range(40))
    before, hashing = threading.active_count(), slow(hashers.MD5PasswordHasher, "verify")
    bodies = (json.dumps({"name": f"Pupil{n}", "password": PASSWORD}) for n in range(40))
    pupils = [crowd.send("/api/v1/sessions", body=body, **JSON) for body in bodies]
    hashing.until_reached(2)
    until_open(site, 40)

    assert site.page("/").status_code == 200
    assert threading.active_count() <= before + 3
    hashing.release()
    assert set(statuses(pupils)) == {200}


@pytest.mark.parametrize(
    "path", ["/setup", "/account/email", "/password/reset/a/b", "/admin/backups/"]
)
def test_the_rarer_forms_that_take_a_password_do_not_wait_for_a_page_thread(
    site, crowd, slow, path
):
    working = fill_every_thread(site, crowd, slow)
    assert crowd.send(path, body="password=x").answer().status == 403  # It has no CSRF token.
    working.release()


def test_every_form_that_takes_a_password_runs_on_the_password_threads(site, slow):
    Player.objects.create_superuser("admin", PASSWORD)
    hashing, new = slow(hashers.MD5PasswordHasher, "encode"), "a quiet rook move"
    hashing.release()
    site.member("Tal")
    with site.browser() as browser:
        submit(browser, "/register", name="Euwe", password=PASSWORD)
        submit(browser, "/sign-in", name="Tal", password=PASSWORD)
        submit(browser, "/password", old_password=PASSWORD, new_password1=new, new_password2=new)
        submit(browser, "/admin/login/", username="admin", password=PASSWORD)
        assert tab_of(site, browser).hello["player"]["name"] == "admin"
    assert len(hashing.calls) == 6
    assert {thread.name.partition("_")[0] for thread in hashing.calls} == {"passwords"}
