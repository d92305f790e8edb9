"""Recorded games, by the route and the pages, and wherever else a game shows."""

import io
import json
import re

import chess.pgn
import pytest

from chessdada.db import pacing
from chessdada.players.groups import groups
from games.models import Game
from ratings import audit
from tests.club.organising import confirm, enrol, organiser, send, signed_in, upload, words
from tests.harness.clients import FOOLS_MATE, submit
from tests.ratings.results import standing

PAGE = "/results/new"
GAME = {"white": "Ada Lind", "black": "beno", "result": "1:0", "played_on": "2025-03-14"}
TYPED = {"date": "2025-03-14", "white-1": "AdaL", "black-1": "BenO", "result-1": "1-0"}


@pytest.fixture
def ada(site):
    enrol("BenO", "Ben Oro", "5B")
    return enrol("AdaL", "Ada Lind", "5B")


@pytest.fixture
def record(site, ada):
    person = site.sign_in(organiser("Arbiter").username)
    return lambda *games, **options: person.call(
        "POST", "/results", json={"games": games, **options}
    )


def test_the_route_previews_records_and_skips_a_repeat(site, record):
    def outcome(**options):
        answer = record(GAME, **options).json()
        entries = [(each["player"], each["after"]) for each in answer["entries"]]
        return answer["added"], answer["skipped"], entries

    assert outcome(preview=True) == outcome() == (1, 0, [("AdaL", 1220), ("BenO", 1180)])
    assert outcome() == (0, 1, [])
    assert outcome(again=True) == (1, 0, [("AdaL", 1238), ("BenO", 1162)])
    refused = record(GAME | {"round": 2}, GAME | {"black": "Ben Orro"})
    assert refused.status_code == 422
    assert (
        "Game 2: No member is called “Ben Orro”. Do you mean Ben Oro" in refused.json()["message"]
    )
    assert Game.objects.count() == 2


def test_a_recorded_game_shows_wherever_a_game_does(site, record, admin):
    id = record(GAME | {"event": 'The "Spring" <b>Cup', "round": 3}).json()["entries"][0]["game"]
    game = site.get(f"/games/{id}")
    assert game == site.get("/players/AdaL/games")["items"][0]
    expected = {
        **{"kind": "recorded", "reason": "recorded", "played_on": "2025-03-14", "result": "1-0"},
        **{"room": "", "moves": [], "clocks": []},
        **dict.fromkeys(("initial", "increment", "speed", "clock")),
    }
    assert {key: game[key] for key in expected} == expected
    for path in (f"/api/v1/games/{id}/pgn", f"/game/export/{id}", "/api/games/user/AdaL"):
        tags = chess.pgn.read_game(io.StringIO(site.page(path).text)).headers
        assert (tags["Date"], tags["Round"], tags["WhiteRatingDiff"]) == ("2025.03.14", "3", "+20")
        assert tags["Event"] == r"The \"Spring\" <b>Cup"
    as_json = {"Accept": "application/x-ndjson"}
    exported = json.loads(site.http.get(f"{site.url}/api/games/user/AdaL", headers=as_json).text)
    assert (exported["winner"], exported["source"], "clock" in exported) == (
        "white",
        "import",
        False,
    )
    assert site.visitor().join(id)["kind"] == "recorded"
    for path in (f"/games/{id}", "/players/BenO", f"/admin/games/game/{id}/change/", "/results"):
        assert "&lt;b&gt;Cup" in admin.get(path).text, path
    for path in ("/admin/", "/admin/games/game/", "/admin/ratings/entry/", "/admin/boosting/"):
        assert admin.get(path).status_code == 200
    assert id in site.page("/api/v1/players/AdaL/history.csv").text


def test_a_result_can_be_entered_while_its_players_are_in_a_game(site, record):
    match = site.match(site.sign_in("AdaL"), site.sign_in("BenO")).play("f3 e5")
    record(GAME)
    match.play(FOOLS_MATE.removeprefix("f3 e5"))
    assert match.ratings == (1200, 1200)
    assert list(audit.faults()) == []


def test_both_players_are_told_as_of_a_game(site, record, ada):
    record(GAME)
    with signed_in(site, ada) as browser:
        said = words(browser.get("/"))
    assert re.search("A result of yours .* BenO.* now 1220", said)
    assert "correct" not in said


def test_a_typed_repeat_asks_whether_it_is_another_game(admin, ada):
    preview = submit(admin, PAGE, **TYPED)
    assert "1 game is recorded" in confirm(admin, preview).text
    again = confirm(admin, preview)
    assert "Did they play again?" in again.text
    assert Game.objects.count() == 1
    another = send(admin, again, again="1")
    confirm(admin, another)
    assert "no longer what you previewed" in confirm(admin, another).text
    assert Game.objects.count() == 2


def test_the_preview_asks_about_a_game_that_may_be_recorded_already(admin, record):
    def is_pointed_out(**changes):
        shown = words(submit(admin, PAGE, **TYPED | changes))
        return "may be a game that is recorded already (1-0 on 14 March 2025, “Club night”" in shown

    record(GAME | {"event": "Club night", "round": 1})
    assert is_pointed_out()
    assert is_pointed_out(date="2025-03-15", event="Club night", round="1")
    assert is_pointed_out(**{"result-1": "0-1"})
    assert not is_pointed_out(date="2025-03-16")
    assert not is_pointed_out(round="2")
    assert not is_pointed_out(**{"white-1": "BenO", "black-1": "AdaL"})


def test_recording_leads_to_the_results_of_the_day_played(admin, record):
    record(GAME | {"played_on": "2025-04-01"})
    shown = words(confirm(admin, submit(admin, PAGE, **TYPED)))
    assert ("14 March 2025" in shown, "1 April 2025" in shown) == (True, False)
    assert "1 April 2025" in words(admin.get("/results?day=never"))


def test_a_misspelt_first_name_gets_a_suggestion(record):
    enrol("GH", "Grace Hollingworth")
    assert "Do you mean Grace Holl" in record(GAME | {"white": "Grcae"}).json()["message"]


def test_the_page_asks_about_dates_and_names(admin, ada):
    asked = upload(admin, PAGE, "date,white,black,result\n04/03/2025,Ada,Nobody,0-1")
    assert "Which day is 04/03/2025?" in asked.text
    assert (
        "Line 2 needs an answer No member is called “Ada”. Do you mean Ada Lind (AdaL)?"
        in words(asked)
    )
    asked = confirm(admin, asked, dates="dmy", **{"answer-name:Ada": "AdaL"})
    asked = send(admin, asked, **{"other-name:Nobody": "Ben Orro"})
    assert "“Ben Orro” is not the name of exactly one member" in words(asked)
    confirm(admin, send(admin, asked, **{"other-name:Nobody": "Ben Oro (BenO)"}))
    game = Game.objects.get()
    assert (str(game.played_on), game.white, game.result) == ("2025-03-04", ada, "0-1")


def test_a_game_with_a_visitor_can_be_left_out(admin, ada):
    games = "2025-03-14,AdaL,A Visitor,1-0\n2025-03-14,AdaL,Ben,0-1"
    asked = upload(admin, PAGE, f"date,white,black,result\n{games}")
    shown = send(admin, asked, leave_out_doubts="", **{"answer-name:Ben": "BenO"})
    assert "You have left out 1 line: 2 Put it back" in words(shown)
    confirm(admin, shown)
    assert Game.objects.get().result == "0-1"


def test_a_long_file_is_recorded_in_parts_with_its_progress(admin, ada, monkeypatch):
    monkeypatch.setattr(pacing, "MAX_ALL_OR_NOTHING", 2)
    monkeypatch.setattr(pacing, "ROWS_AT_ONCE", 2)
    file = "date,white,black,result\n" + "2025-03-14,AdaL,BenO,1-0\n" * 3
    preview = upload(admin, PAGE, file)
    done = confirm(admin, preview).text
    assert re.findall(r'<progress value="(\d)"', done) == ["0", "2", "3"]
    assert "3 games are recorded" in done
    assert f"Ada Lind 3 1200 {standing(ada)[0]}" in words(preview)


@pytest.mark.parametrize(
    ("right", "after"), [("black", (1180, 1200, 1)), ("none", (1200, 1200, 0))]
)
def test_a_correction_voids_the_game_and_rates_the_right_one(admin, ada, right, after):
    confirm(admin, preview := submit(admin, PAGE, **TYPED))
    page = admin.get(f"/results/{Game.objects.get().id}/correct")
    assert "needs a reason" in send(admin, page, result=right).text
    send(admin, page, result=right, reason="Misheard")
    assert "corrected or taken out already" in send(admin, page, result="draw", reason="x").text
    confirm(admin, preview)
    assert standing(ada) == after
    assert list(audit.faults()) == []


def test_the_correction_of_a_groups_game_is_seen_only_by_that_group(admin, ada):
    confirm(admin, submit(admin, PAGE, **TYPED))
    Game.objects.update(group=(group := groups.create("Juniors")))
    page = admin.get(f"/results/{Game.objects.get().id}/correct")
    send(admin, page, result="black", reason="Misheard")
    assert [game.group for game in Game.objects.all()] == [group, group]


def test_a_banner_with_results_and_corrections_fits_both(site, admin, ada):
    confirm(admin, submit(admin, PAGE, **TYPED))
    page = admin.get(f"/results/{Game.objects.get().id}/correct")
    send(admin, page, result="black", reason="Misheard")
    with signed_in(site, ada) as browser:
        assert "Your rating has changed." in words(browser.get("/"))


def test_a_result_in_an_organisers_own_game_is_marked_for_admins(record, admin):
    own, other = (record(GAME | game).json() for game in ({"white": "Arbiter"}, {}))
    pages = [f"/admin/games/game/{each['entries'][0]['game']}/change/" for each in (own, other)]
    assert ["who played in it" in admin.get(page).text for page in pages] == [True, False]
