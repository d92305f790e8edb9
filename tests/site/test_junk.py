"""Junk by every way in. The `errors` fixture fails a test if the server logs any traceback."""

import json
from urllib.parse import quote

import pytest
import schemathesis
from django.apps import apps
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode, checks
from schemathesis.specs.openapi import checks as openapi_checks

from chessdada.api import socket_router
from chessdada.players.models import Player
from lobby.models import Line, Report
from tests.harness.clients import FOOLS_MATE, PASSWORD, Tab, submit
from tests.tournaments.events import Event

NASTY_TEXT = [
    "",
    "\0",
    "a\0b",
    "\ud800",
    "x\udfffy",
    "'; --",
    "%",
    "../..",
    "♞" * 101,
    "\n",
    "main\n",
]
HUGE_NUMBERS = [-1, 2**31, 2**63, -(2**63) - 1, 10**400, 1e308, float("nan"), float("inf"), 0.5]
atoms = st.none() | st.booleans() | st.sampled_from(NASTY_TEXT + HUGE_NUMBERS) | st.text(max_size=8)
junk = st.recursive(
    atoms,
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def stored(*labels):
    models = [model for label in labels for model in apps.get_app_config(label).get_models()]
    return {
        model: list(model._base_manager.order_by("pk").values())
        for model in models
        if model.__name__ not in ("Presence", "Line", "Report")
    }


@pytest.fixture
def match(site):
    """A live game, beside an ended one. It is White's turn."""
    ended = site.match(site.member("Tal")).play(FOOLS_MATE)
    return site.match(*ended.people.values()).play("e4 e5")


def test_junk_on_the_socket_is_refused_or_harmless(site, match, full):
    tabs = [match.white, site.guest().tab(), site.visitor()]
    before = stored("players", "games", "ratings", "lobby")
    sound = {
        "game": match.id,
        "table": match.id,
        "room": "main",
        "ply": 3,
        "uci": "g1f3",
        "n": 1,
        "initial": 60,
        "increment": 0,
        "color": "white",
        "min_rating": 0,
        "max_rating": 9999,
        "invite": "Tal",
        "name": "Nobody",
        "text": "Hello",
    }

    @seeded(5000 if full else 500)
    @given(st.data())
    def send_junk(data):
        type = data.draw(st.sampled_from(sorted(socket_router.handlers)))
        fields = socket_router.handlers[type].decoder.type.__struct_fields__
        message = {"type": type, **{name: sound[name] for name in fields if name in sound}}
        if "text" in message:
            message.pop("room", None)  # It is said in the game.
        # One field that matters is spoiled, so that the rest carry the junk as deep as it can go.
        spoiled = data.draw(st.sampled_from(sorted(message)))
        value = data.draw(junk.filter(lambda value: value is not None))
        frame = json.dumps(message | {spoiled: value})
        if data.draw(st.integers(0, 9)) == 0:
            depth = data.draw(st.integers(1, 1900))
            frame = json.dumps(message | {spoiled: "@"}).replace('"@"', "[" * depth + "]" * depth)
        tab = data.draw(st.sampled_from(tabs))
        said = Line.objects.count(), Report.objects.count()
        tab.socket.send(frame)
        refusals = [error["code"] for error in tab.heard("error")]
        assert "unavailable" not in refusals
        assert not refusals or (Line.objects.count(), Report.objects.count()) == said

    send_junk()
    assert stored("players", "games", "ratings", "lobby") == before


def test_schemathesis_finds_no_fault_and_a_refused_request_changes_nothing(site, match, full):
    schema = schemathesis.openapi.from_dict(site.get("/openapi.json"))
    wanted = [
        checks.not_a_server_error,
        openapi_checks.content_type_conformance,
        openapi_checks.response_schema_conformance,
    ]
    before = stored("games", "ratings", "lobby")
    real = {"id": match.id, "name": "Tal", "n": 1, "board": 1}
    tournament = Event(site, 2, "round_robin")
    tournament.do("POST", "/start")
    season = {"name": "Season", "tournaments": [tournament.id]}
    series = tournament.arbiter.call("POST", "/series", json=season).json()["id"]

    for operation in (result.ok() for result in schema.get_all_operations()):

        @seeded(300 if full else 4)
        @given(
            st.one_of([operation.as_strategy(mode) for mode in GenerationMode]),
            st.booleans(),
            st.booleans(),
        )
        def call(case, about_something_real, signed_in):
            if about_something_real:
                known = real | ({"id": tournament.id} if "tournaments" in case.path else {})
                known |= {"id": series} if "series" in case.path else {}
                case.path_parameters = {name: known[name] for name in case.path_parameters or {}}
            headers = site.guest().headers if signed_in else {}
            players = Player.objects.count()
            response = case.call(base_url=site.url, headers=headers, proxies={"http": ""})
            case.validate_response(response, checks=wanted)
            assert response.status_code == 200 or Player.objects.count() == players

        call()
    assert stored("games", "ratings", "lobby") == before


@pytest.mark.usefixtures("limits_on")
@pytest.mark.parametrize(
    "text", ["\0", "a\0b", "x" * 5000, "'; --%", "İß♞"], ids=lambda text: repr(text[:6])
)
def test_junk_in_forms_cookies_and_addresses_causes_no_error(site, text, settings):
    settings.SENDS_EMAIL = True
    fields = dict.fromkeys(["name", "username", "password", "email", "next"], text)
    with site.browser() as browser:
        for page in ("/sign-in", "/register", "/password/forgot", "/admin/login/"):
            assert submit(browser, page, **fields).status_code == 200
        assert submit(browser, "/sign-in", "/guest", next=f"/{text}").status_code == 302
        guest = browser.get("/api/v1/me").json()["name"]
        quoted = quote(text, safe="")
        for path in (
            "/rooms/{}",
            "/tables/{}",
            "/games/{}",
            "/players/{}",
            "/password/reset/{0}/{0}",
            f"/players/{guest}?history={{}}",
        ):
            assert browser.get(path.format(quoted)).status_code in (200, 404)
    account = {"name": "Tal", "password": PASSWORD, "email": text}
    assert site.call("POST", "/accounts", json=account).status_code == 422

    cookie = {
        "Cookie": 'sessionid="abcdefgh'
        + "".join(f"\\{byte:03o}" for byte in text[:9].encode())
        + '"'
    }
    assert site.call("GET", "/me", headers=cookie).status_code == 401
    assert Tab(site, {**cookie, "Origin": site.url}).hello["player"] is None
