"""A result is typed on a board after its game was entered under "Record results"."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from chessdada.players.groups import groups
from chessdada.players.models import Player
from games.models import Game
from lobby.tournaments.models import Board, Tournament
from ratings import audit
from ratings.corrections import Void
from tests.club.organising import group_called, organiser, send, words
from tests.ratings.results import GROUNDS
from tests.tournaments.events import Event, record

BOARD, QUESTION = "/rounds/1/boards/1", "Has this game been recorded already?"


def started(site, **terms):
    event = Event(site, 4, rounds=3, **terms)
    event.do("POST", "/start")
    event.do("PUT", "/rounds/1")
    assert event.sheet(1) == ["P1_ ? P3_", "P4_ ? P2_"]
    return event


@pytest.fixture
def swiss(site):
    return started(site)


def tap(admin, event, result="1-0"):
    return event.press(
        admin, "rounds/1/boards/1/result?shown_white=P1_&shown_black=P3_", result=result
    )


def press(admin, page, label):
    """Send only the form that has a button, as a browser does."""
    (form,) = (each for each in re.findall("(?s)<form.*?</form>", page.text) if label in each)
    fields = dict(re.findall(r'name="(\w+)" value="(.*?)"', form))
    return admin.post(page.url, data=fields, follow_redirects=True)


def rated_results(event):
    """Finish, and return the results of the games that count in ratings."""
    event.do("POST", "/finish")
    assert list(audit.faults()) == []
    return sorted(Game.objects.filter(voided=False).values_list("result", flat=True))


def first_board():
    return Board.objects.values_list("result", "game").get(round=1, number=1)


def test_a_tap_asks_first_and_the_same_game_is_rated_once(swiss, admin):
    game = record("P1_", "P3_", event="Club night")
    question = tap(admin, swiss)
    assert f"{game.day.day} {game.day:%B %Y} · 1–0 · Club night" in words(question)
    assert first_board() == ("", None)
    for _ in range(2):
        assert "nothing was done" not in press(admin, question, "It is the same game").text
    assert first_board() == ("1-0", game.id)
    assert QUESTION not in admin.get(question.url).text
    assert rated_results(swiss) == ["1-0"]


def test_another_game_is_rated_as_well(swiss, admin):
    record("P1_", "P3_")
    question = tap(admin, swiss)
    for _ in range(2):
        assert "nothing was done" not in press(admin, question, "It is another game").text
    assert QUESTION not in admin.get(question.url).text
    assert rated_results(swiss) == ["1-0", "1-0"]


def test_a_different_result_is_pointed_out_and_can_be_corrected_afterwards(swiss, admin):
    game = record("P1_", "P3_", "0-1", days_ago=1)
    question = tap(admin, swiss, "1/2-1/2")
    assert "The results differ" in question.text
    press(admin, question, "It is the same game: use 0–1")
    assert first_board() == ("0-1", game.id)
    assert swiss.call("PUT", BOARD, result="1/2-1/2").json()["field"] == "reason"
    swiss.do("PUT", BOARD, result="1/2-1/2", reason="The list was wrong")
    assert rated_results(swiss) == ["1/2-1/2"]
    assert Game.objects.get(voided=False).played_on == game.played_on


def test_taking_the_result_out_voids_the_game_that_the_board_took(swiss):
    swiss.do("PUT", BOARD, result="1-0", recorded_game=record("P1_", "P3_").id)
    swiss.do("PUT", BOARD, result=None, reason="It was not played")
    assert (first_board(), rated_results(swiss)) == (("", None), [])


def test_a_correction_asks_too_and_keeps_its_reason(swiss, admin):
    swiss.type(1, "0-1", "--")
    swiss.do("PUT", "/rounds/2")
    game = record("P1_", "P3_")
    question = send(admin, admin.get(swiss.path + BOARD), result="1-0", reason="A wrong tap")
    assert not Game.objects.filter(voided=True).exists()
    press(admin, question, "It is the same game")
    assert (first_board(), rated_results(swiss)) == (("1-0", game.id), ["1-0"])


@pytest.mark.parametrize("answers", [("the same", "another"), ("another", "the same")])
def test_a_second_tab_cannot_give_the_opposite_answer(swiss, admin, answers):
    record("P1_", "P3_")
    question = tap(admin, swiss)
    press(admin, question, f"It is {answers[0]} game")
    before = first_board()
    assert "This board has changed" in press(admin, question, f"It is {answers[1]} game").text
    assert first_board() == before


def test_a_game_that_is_recorded_while_the_question_is_open_is_asked_about(swiss, admin):
    record("P1_", "P3_", "0-1")
    question = tap(admin, swiss)
    game = record("P1_", "P3_")
    again = press(admin, question, "It is another game")
    assert first_board() == ("", None)
    press(admin, again, "It is the same game</button>")
    assert first_board() == ("1-0", game.id)


def test_a_game_that_is_voided_while_the_question_is_open_is_not_taken(swiss, admin):
    game = record("P1_", "P3_")
    question = tap(admin, swiss)
    Void(game.id).apply(GROUNDS)
    assert "nothing was done" in press(admin, question, "It is the same game").text
    assert first_board() == ("", None)
    assert QUESTION not in tap(admin, swiss).text


@pytest.mark.parametrize(
    ("game", "asks"),
    [
        ({"days_ago": 1}, True),
        ({"days_ago": 2}, False),
        ({"white": "P3_", "black": "P1_"}, False),
        ({"black": "P2_"}, False),
        ({"days_ago": 10, "event": "OPEN", "round": "1"}, True),
        ({"days_ago": 5, "event": "Open", "round": "1.4"}, True),
        ({"days_ago": 11, "event": "Open", "round": "1"}, False),
        ({"days_ago": 5, "event": "Open", "round": "10"}, False),
        ({"days_ago": 5, "event": "Cup", "round": "1"}, False),
    ],
)
def test_only_a_game_of_about_that_day_or_of_that_round_is_asked_about(swiss, game, asks):
    Tournament.objects.update(started_at=timezone.now() - timedelta(days=10))
    record(**{"white": "P1_", "black": "P3_"} | game)
    assert swiss.call("PUT", BOARD, result="1-0").status_code == (422 if asks else 200)


@pytest.mark.parametrize(("rated", "result"), [(True, "+-"), (False, "1-0")])
def test_a_result_that_will_not_be_rated_needs_no_answer(site, rated, result):
    event = started(site, rated=rated)
    record("P1_", "P3_")
    event.type(1, result)
    assert first_board() == (result, None)


def test_a_game_that_another_board_has_is_not_asked_about(site):
    event = Event(site, 2, "round_robin")
    event.do("POST", "/start")
    event.do("PUT", BOARD, result="1-0", recorded_game=(game := record("P1_", "P2_")).id)
    other = Event(site, 0, "round_robin")
    for name in ("P1_", "P2_"):
        other.do("POST", "/entries", name=name)
    other.do("POST", "/start")
    assert other.refusal("PUT", BOARD, result="1-0", recorded_game=game.id) == (409, "not_now")
    other.type(1, "1-0")
    assert rated_results(other) == ["1-0", "1-0"]


def test_a_program_is_told_which_field_answers(swiss):
    game = record("P1_", "P3_", event="Club night")
    refused = swiss.call("PUT", BOARD, result="0-1").json()
    assert refused["field"] == "recorded_game"
    assert f"{game.id} ({game.day}, 1-0, Club night)" in refused["message"]
    assert '"recorded_game"' in refused["message"]
    differs = swiss.call("PUT", BOARD, result="0-1", recorded_game=game.id).json()
    assert "recorded as 1-0, not 0-1" in differs["message"]
    swiss.do("PUT", BOARD, result="0-1", recorded_game="another")
    assert rated_results(swiss) == ["0-1", "1-0"]


@pytest.fixture
def class_cup(swiss, site):
    """The Swiss belongs to class 5B, and its teacher makes the calls."""
    teacher, group = organiser("Teacher", "5B"), group_called("5B")
    groups.add_members(group, [Player.objects.named(name).get().id for name in swiss.people])
    Tournament.objects.update(group=group)
    swiss.arbiter = site.sign_in(teacher.username)
    return swiss


def test_a_groups_organiser_learns_of_no_game_that_they_may_not_see(class_cup):
    hidden, seen = record("P1_", "P3_", group=group_called("6C").id), record("P1_", "P3_", "0-1")
    message = class_cup.call("PUT", BOARD, result="1-0").json()["message"]
    assert (seen.id in message, hidden.id in message) == (True, False)
    guessed, unknown = (
        class_cup.call("PUT", BOARD, result="1-0", recorded_game=id) for id in (hidden.id, "none")
    )
    assert (guessed.status_code, guessed.text) == (409, unknown.text)
    class_cup.do("PUT", BOARD, result="0-1", recorded_game=seen.id)
    assert first_board() == ("0-1", seen.id)


def test_a_groups_organiser_cannot_take_a_game_that_they_may_not_correct(class_cup):
    game = record("P1_", "P3_")
    Player.objects.named("P3_").get().memberships.all().delete()
    assert class_cup.refusal("PUT", BOARD, result="1-0", recorded_game=game.id) == (
        403,
        "forbidden",
    )
