"""Who may press the buttons of a tournament's page, and where a press leads."""

import pytest

from chessdada.players.models import Player
from lobby.tournaments.models import Bye, Entrant
from tests.club.organising import signed_in, words
from tests.tournaments.events import ORGANISERS_BUTTONS, Event

FOR_ORGANISERS = "Only this tournament’s organisers can do that."


@pytest.fixture
def swiss(site):
    return Event(site, 3)


@pytest.fixture
def player(site, swiss):
    with signed_in(site, Player.objects.named("P1_").get()) as browser:
        yield browser


def test_a_player_can_press_none_of_the_organisers_buttons(swiss, player):
    before = swiss.now
    for button in ORGANISERS_BUTTONS:
        assert FOR_ORGANISERS in words(swiss.press(player, button)), button
    assert swiss.now == before


@pytest.mark.parametrize("name", ["P2_", "Nobody"])
def test_a_player_acts_for_nobody_else_and_learns_no_names(swiss, player, name):
    for button in ("enter", "withdraw", "bye"):
        page = swiss.press(player, button, player=name, bye_player=name, bye_round=1, bye_points=0)
        assert FOR_ORGANISERS in words(page), button
    assert (Entrant.objects.count(), Bye.objects.count()) == (3, 0)


def test_a_player_sits_out_a_round_and_takes_that_back(swiss, player):
    own = "bye?bye_player=P1_&bye_round=1&bye_points="
    assert "Play round 1" in words(swiss.press(player, f"{own}0"))
    assert "Sit out round 1" in words(swiss.press(player, own))


def test_opening_a_buttons_address_does_nothing(swiss, admin):
    assert admin.get(f"{swiss.path}/start").headers["Location"] == swiss.path
    assert swiss.now["status"] == "planned"


def test_a_press_returns_to_the_same_tab_unless_the_tournament_has_moved_on(swiss, admin):
    back = {"page_query": "view=players"}
    assert swiss.press(admin, "set-rounds", rounds=2, **back).url.query == b"view=players"
    assert swiss.press(admin, "start", **back).url.query == b""
