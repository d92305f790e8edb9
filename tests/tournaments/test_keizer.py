"""A Keizer ladder, through the API and the pages."""

from random import Random

import pytest

from chessdada.players.models import Player
from lobby.tournaments import systems
from lobby.tournaments.models import Board, Tournament
from ratings import audit
from tests.club.organising import send, signed_in, words
from tests.tournaments.events import Event, press

DRAW = "1/2-1/2"


def ladder(site, players, **terms):
    event = Event(site, players, "keizer", **terms)
    event.do("POST", "/start")
    return event


def test_ten_players_worth_50_down_to_41(site, admin):
    event = ladder(site, 10, top_value=50)
    event.do("PUT", "/rounds/1")
    assert event.sheet(1) == [f"P{n + 1}_ ? P{n}_" for n in (1, 3, 5, 7, 9)]
    event.type(1, "0-1", DRAW, "1-0", DRAW, "1-0")
    scores = [event.points[f"P{n}_"] for n in range(1, 11)]
    assert scores == [99, 49, 71.5, 71, 46, 91, 65.5, 65, 42, 83]
    working = words(admin.get(f"{event.path}?view=standings&of=P3_"))
    assert "Own value 48 1 Drew · P4_ ½ × 47 23½" in working
    event.do("PUT", "/rounds/2")
    assert event.sheet(2) == ["P1_ ? P6_", "P3_ ? P10_", "P7_ ? P4_", "P2_ ? P8_", "P9_ ? P5_"]


def test_the_bye_an_absence_and_club_duty_show_in_thirds(site, admin):
    event = ladder(site, 5)
    duty = "/rounds/1/byes/P4_"
    assert event.refusal("PUT", duty, by="P4_", club_duty=True) == (403, "forbidden")
    assert event.refusal("PUT", duty, points=0.5)[0] == 422
    event.press(admin, "bye", bye_player="P4_", bye_round=1, bye_points=0, bye_duty=True)
    event.do("PUT", "/rounds/1", present=["P1_", "P2_", "P3_"])
    with signed_in(site, Player.objects.named("P3_").get()) as player:
        assert "worth ⅔ of your own value" in words(player.get(event.path))
    event.type(1, "0-1")
    assert event.points == {"P1_": 15, "P3_": 10, "P4_": 25 / 3, "P2_": 7, "P5_": 16 / 3}
    assert "3 P4_ 8⅓ 6" in words(admin.get(f"{event.path}?view=standings"))
    assert "P4_ duty 8⅓" in words(admin.get(f"{event.path}?view=crosstable"))
    assert "P4_ sits out round 1 on club duty" in words(admin.get(f"{event.path}?view=players"))
    assert "5,P5_,,1200,5.33" in event.call("GET", "/standings.csv").text
    assert "092 Individual: Keizer" in event.call("GET", "/trf").text
    event.press(admin, "limit-absences", absence_limit=0)
    assert event.points["P5_"] == 4


def test_a_corrected_result_changes_later_tables_and_leaves_the_pairings(site):
    event = ladder(site, 4)
    for round in (1, 2):
        event.do("PUT", f"/rounds/{round}")
        event.type(round, "0-1", "0-1")
    played = event.sheet(2)
    assert played == ["P3_ 0-1 P1_", "P4_ 0-1 P2_"]
    assert event.points == {"P1_": 15, "P3_": 8, "P2_": 7, "P4_": 3}
    event.do("PUT", "/rounds/1/boards/1", result="1-0", reason="It was typed the wrong way round.")
    assert event.points == {"P2_": 13, "P1_": 9, "P3_": 8, "P4_": 3}
    assert event.sheet(2) == played


def test_only_a_ladder_can_have_more_than_30_rounds_or_no_last_round(site, admin):
    event = ladder(site, 2, rounds=200, absence_share=0.25, bye_share="1/2")
    assert [event.now[each] for each in ("rounds", "absence_share", "bye_share")] == [
        200,
        0.25,
        0.5,
    ]
    event.press(admin, "set-rounds", rounds="")
    assert event.now["rounds"] is None
    asked = {"name": "Long", "play": "board", "rated": True}
    for terms in ({"system": "swiss", "rounds": 31}, {"system": "keizer", "bye_share": 2}):
        assert event.arbiter.call("POST", "/tournaments", json=asked | terms).status_code == 422
    assert "from 1 to 30 rounds" in words(Event(site).press(admin, "set-rounds", rounds=""))


def test_the_setup_form_keeps_a_ladders_terms(site, admin):
    page = send(admin, admin.get("/tournaments/new?preset=ladder"), absence_share="¼", top_value=60)
    assert "Keizer · on real boards" in words(page)
    send(admin, admin.get(f"{page.url.path}/edit"), rematch_after=0)
    send(admin, admin.get(f"/tournaments/new?copy={Tournament.objects.get().id}"))
    stored = Tournament.objects.values_list("rounds", "absence_share", "top_value", "rematch_after")
    assert list(stored) == [(None, "1/4", 60, 0)] * 2


def test_a_live_ladder_pairs_those_who_are_connected_and_waits_for_two(site, admin):
    event = Event(site, 1, "keizer", "live")
    for name in ("Away", "Late"):
        event.add(name, connected=False)
    event.do("POST", "/start")
    assert "Round 1 starts as soon as enough players are here" in words(admin.get(event.path))
    event.connect("Late")
    site.wait(2)
    assert event.sheet(1) == ["Late ? P1_"]
    event.play(1)
    assert event.points == {"P1_": 8, "Away": 16 / 3, "Late": 3}


@pytest.mark.long
def test_a_season_of_36_rounds_with_60_players_runs_through_the_pages(site, admin):
    rng, event = Random(1), Event(site, 0, "keizer")
    names = [f"Member{number}" for number in range(60)]
    Player.objects.bulk_create(Player(username=name) for name in names)
    last_met = {}
    for round in range(1, 37):
        came = [name for name in names[: 40 + round] if rng.random() < 0.6]
        page = send(admin, admin.get(f"{event.path}/who-is-here"), present=came)
        boards = event.boards(round)
        seated = [board[color] for board in boards for color in ("white", "black") if board[color]]
        assert sorted(seated) == sorted(came)
        for board in (each for each in boards if each["black"]):
            two = frozenset((board["white"], board["black"]))
            assert round - last_met.get(two, -4) > 4
            last_met[two] = round
            tap = {"shown_white": board["white"], "shown_black": board["black"]}
            tap["result"] = rng.choice(("1-0", DRAW, "0-1"))
            page = press(admin, page, f"rounds/{round}/boards/{board['board']}/result", **tap)
    assert "1 … 34 35 36" in words(page)
    assert "Final standings" in words(press(admin, page, "finish"))
    system = systems.of(Tournament.objects.get())
    assert [standing.rank for standing in system.standings] == list(range(1, 61))
    for standing in system.standings:
        parts = system.score_parts(standing.player)
        assert sum(part.points for part in parts) == pytest.approx(standing.points)
    assert not Board.objects.exclude(black=None).filter(game=None).exists()
    assert list(audit.faults()) == []
