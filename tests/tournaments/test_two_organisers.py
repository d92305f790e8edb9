"""One organiser acts on a page that was drawn before another changed the tournament."""

import re
from datetime import UTC, datetime
from html import unescape

import pytest

from games.models import Game
from lobby.tournaments.models import Board, Tournament
from tests.club.organising import send, words
from tests.tournaments.events import Event, press


@pytest.fixture
def swiss(site):
    event = Event(site, 5, play="arranged", rounds=3)
    event.do("POST", "/start")
    event.do("PUT", "/rounds/1")
    assert event.sheet(1) == ["P1_ ? P3_", "P4_ ? P2_", "P5_ 1-0 None"]
    return event


def swap(admin, event, one, other):
    event.press(admin, "rounds/1/swap", swap_one=one, swap_other=other)


def tap(admin, page, label):
    pattern = rf'formaction="([^"]+)" name="result" value="([^"]+)"[^>]+aria-label="{label}"'
    ((url, result),) = re.findall(pattern, page.text)
    button = unescape(url).removeprefix(f"{page.url.path}/")
    return words(press(admin, page, button, result=result))


@pytest.mark.parametrize("other", ["P3_", "P2_"])
def test_a_tap_on_a_board_whose_players_have_changed_scores_nobody(swiss, admin, other):
    older = admin.get(swiss.path)
    swap(admin, swiss, "P1_", other)
    assert "This board has changed" in tap(admin, older, "Board 1: 1–0")
    assert swiss.boards(1)[0]["result"] is None
    swiss.type(1, "1-0")
    assert "This board has changed" in tap(admin, older, "Board 1: 1–0")


def test_a_tap_on_a_board_that_is_as_it_was_counts(swiss, admin):
    older = admin.get(swiss.path)
    swap(admin, swiss, "P2_", "P5_")
    swiss.do("PUT", "/rounds/1/boards/2", result="0-1")
    tap(admin, older, "Board 1: 1–0")
    assert swiss.sheet(1)[0] == "P1_ 1-0 P3_"


@pytest.mark.parametrize(
    ("board", "fields"), [(1, {"result": "+-"}), (1, {"aside": "yes"}), (3, {"opponent": "Late"})]
)
def test_a_boards_own_page_changes_nothing_for_other_players(swiss, admin, board, fields):
    swiss.add("Late")
    older = admin.get(f"{swiss.path}/rounds/1/boards/{board}")
    swap(admin, swiss, "P1_", "P5_")
    before = list(Board.objects.values())
    page = send(admin, older, **fields)
    assert ("This board has changed" in page.text, " checked" in page.text) == (True, False)
    assert list(Board.objects.values()) == before


def test_a_program_can_name_the_players_that_its_result_is_for(swiss, admin):
    result = {"result": "1-0", "white": "p3_", "black": "P1_"}
    assert swiss.refusal("PUT", "/rounds/1/boards/1", **result) == (409, "not_now")
    swap(admin, swiss, "P1_", "P3_")
    swiss.do("PUT", "/rounds/1/boards/1", **result)
    assert swiss.sheet(1)[0] == "P3_ 1-0 P1_"


@pytest.mark.parametrize("button", ["rounds/1/swap", "rounds/1/take-back", "finish", "delete"])
def test_a_control_does_not_act_on_pairings_that_its_page_did_not_show(swiss, admin, button):
    older = admin.get(swiss.path)
    swap(admin, swiss, "P1_", "P3_")
    page = press(admin, older, button, swap_one="P1_", swap_other="P3_")
    assert "The tournament has changed" in page.text
    assert swiss.sheet(1)[0] == "P3_ ? P1_"


def test_only_the_results_that_were_offered_are_confirmed(site, admin):
    event = Event(site, 3, "round_robin")
    event.do("POST", "/start")
    event.type(1, "1-0")
    older = admin.get(event.path)
    event.type(2, "0-1")
    assert "The tournament has changed" in press(admin, older, "confirm").text
    assert not Game.objects.exists()


def test_a_board_that_has_since_moved_to_a_real_one_is_not_started_online(swiss, admin):
    send(admin, admin.get(f"{swiss.path}/rounds/1/boards/1"), aside="yes")
    older = admin.get(swiss.path)
    send(admin, admin.get(f"{swiss.path}/rounds/1/boards/2"), aside="yes")
    press(admin, older, "start-again")
    assert Board.objects.filter(set_aside=True).count() == 2


def test_ending_all_games_survives_a_result_but_spares_the_next_round(site, admin):
    event = Event(site, 4, play="live", rounds=3)
    event.do("POST", "/start")
    older = admin.get(event.path)
    event.play(1)
    for seconds in (0, 30, 0):
        site.wait(seconds)
    newer = admin.get(event.path)
    assert "The tournament has changed" in press(admin, older, "end-all-games").text
    assert Board.objects.in_progress().filter(round=2).count() == 2
    event.match(event.boards(2)[0]).play("f3 e5 g4 Qh4#")
    press(admin, newer, "end-all-games")
    assert not Board.objects.in_progress().exists()


@pytest.mark.parametrize(
    ("fields", "saved"),
    [
        ({"rated": []}, {"rated": False, "room": "casual"}),
        ({"system": "round_robin"}, {"system": "round_robin", "tiebreaks": ["DE", "WIN", "SB"]}),
        ({"play": "daily", "days": 7}, {"play": "daily", "days": 7}),
        ({"clock": 1.5, "rounds": 9}, {"initial": 90, "rounds": 9}),
        ({"tiebreak_1": "PS"}, {"tiebreaks": ["PS"]}),
        ({"starts_at": "2999-01-01T10:00"}, {"starts_at": "2999-01-01T10:00:00Z"}),
    ],
)
def test_the_form_saves_only_what_its_organiser_changed(site, admin, fields, saved):
    event = Event(site, starts_at="2998-05-05T18:30:45Z")
    one, other = (admin.get(f"{event.path}/edit") for _ in range(2))
    send(admin, one, **fields)
    after_one = event.now
    assert saved.items() <= after_one.items()
    refused = send(admin, other, name="Spring Cup", increment=-1)
    send(admin, refused, increment=3)
    assert event.now == after_one | {"name": "Spring Cup"}


def test_a_start_keeps_the_seconds_that_the_form_cannot_show(site, admin):
    event = Event(site, starts_at="2998-05-05T18:30:45Z")
    send(admin, admin.get(f"{event.path}/edit"), name="Spring Cup")
    assert Tournament.objects.get().starts_at == datetime(2998, 5, 5, 18, 30, 45, tzinfo=UTC)


def test_a_second_press_of_make_it_a_round_robin_keeps_the_chosen_tiebreaks(site, admin):
    event = Event(site, 3)
    older = admin.get(event.path)
    send(admin, admin.get(f"{event.path}/edit"), system="round_robin", tiebreak_1="SB")
    press(admin, older, "switch-system")
    assert event.now["tiebreaks"] == ["SB"]
