import json

import pytest
from django.db import connection

from ratings.models import Kind
from tests.daily.games import DAY
from tests.harness.clients import PASSWORD, Tab
from tests.promises.store_site import FOLDER, answers, open_stored

NAMES = sorted(file.stem for file in FOLDER.glob("*.sql"))


def known_of(name):
    return json.loads((FOLDER / f"{name}.json").read_text(), object_hook=as_documented_today)


def as_documented_today(answer):
    """With the changes that the changelog gives an upgrade step for."""
    if answer.get("kind") == "recorded":
        return answer | dict.fromkeys(("initial", "increment", "speed", "clock")) | {"clocks": []}
    return answer


def as_far_as(now, then):
    """Without the fields that later versions have added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_far_as(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return now


def test_the_stored_sites_have_every_kind_of_entry():
    known = [known_of(name)["answers"] for name in NAMES]
    histories = [each[path] for each in known for path in each if path.endswith("/history")]
    assert {entry["kind"] for history in histories for entry in history["items"]} == set(Kind)


@pytest.mark.parametrize("name", NAMES)
def test_a_stored_site_migrates_passes_the_audit_and_resumes_its_game(served, tmp_path, name):
    """On SQLite it is opened where it lies, and on PostgreSQL it is restored as a backup."""
    site, known = served(CHESSDADA_AUDIENCE="public"), known_of(name)
    file = open_stored(name, tmp_path / "data")
    if connection.vendor == "postgresql":
        site.run("restore", str(file)).check_returncode()
    site.start()
    assert as_far_as(answers(site, known["answers"]), known["answers"]) == known["answers"]
    signing_in = {"name": known["white"]["name"], "password": PASSWORD}
    assert site.call("POST", "/sessions", json=signing_in).status_code == 200

    id = known["live"]
    white, black = (
        Tab(site, known[side]["headers"] | {"Origin": site.url}) for side in ("white", "black")
    )
    assert (black.hello["game"], black.hello["blocked"]) == (id, known["black"]["blocked"])
    assert white.join(id)["clock"]["paused"]
    game = black.join(id)
    assert (game["moves"], game["draw_offer"]) == (["e2e4", "e7e5", "g1f3"], "white")
    assert (game["clock"]["running"], game["clock"]["black"] > 3_500_000) == ("black", True)
    white.ask("chat.history", game=id)
    assert [line["text"] for line in white.take("chat.state")["chat"]] == ["Good luck ♞"]

    black.ask("game.move", game=id, ply=4, uci="b8c6")
    white.ask("game.resign", game=id)
    assert black.take("game.rated")["black"]["change"] == 34
    if "daily" in known:
        daily = white.join(known["daily"])
        assert (len(daily["moves"]), daily["clock"]["black"] > 6.9 * DAY * 1000) == (3, True)
        white.ask("game.resign", game=daily["id"])
        as_white = {"headers": known["white"]["headers"] | {"Origin": site.url}}
        (offer,) = site.call("GET", "/daily/offers", **as_white).json()
        assert (offer["days"], offer["invited"]) == (3, known["white"]["name"])
        assert site.call("GET", "/notifications", **as_white).json()["items"][-1]["read"] is False
    audit = site.run("audit_ratings")
    assert audit.returncode == 0, audit.stdout + audit.stderr
