"""A tournament's players are told of their pairings, also when they are not on the site."""

import pytest

from tests.harness.clients import eventually
from tests.notifications.test_telling import told
from tests.tournaments.events import Event


def texts(event):
    return {
        name: [text for kind, text, *_ in told(person) if kind == "pairing"]
        for name, person in event.people.items()
    }


def test_each_player_is_told_their_opponent_or_their_bye(site):
    swiss = Event(site, 3, rounds=2)
    swiss.do("POST", "/start")
    swiss.do("PUT", "/rounds/1")
    first = "Round 1 of Open: you have White against P2_, on board 1."
    assert told(swiss.people["P1_"]) == [("pairing", first, swiss.path, False)]
    assert texts(swiss)["P2_"] == ["Round 1 of Open: you have Black against P1_, on board 1."]
    assert texts(swiss)["P3_"] == ["Round 1 of Open: you have the bye, which is worth a point."]


def test_a_swap_replaces_a_pairing_and_a_round_that_is_taken_back_leaves_none(site, admin):
    swiss = Event(site, 3, rounds=2)
    swiss.do("POST", "/start")
    swiss.do("PUT", "/rounds/1")
    swiss.press(admin, "rounds/1/swap", swap_one="P2_", swap_other="P3_")
    assert texts(swiss)["P1_"] == ["Round 1 of Open: you have White against P3_, on board 1."]
    swiss.press(admin, "rounds/1/take-back")
    assert texts(swiss) == {"P1_": [], "P2_": [], "P3_": []}


def test_a_round_robin_tells_of_its_first_round_and_promises_no_point_for_a_rest(site):
    event = Event(site, 3, system="round_robin")
    event.do("POST", "/start")
    assert sorted(map(len, texts(event).values())) == [0, 1, 1]


@pytest.mark.parametrize(
    ("terms", "then"),
    [
        ({"play": "live", "initial": 180}, " It starts when you are both here and free."),
        ({"play": "daily", "days": 3}, ""),
    ],
)
def test_a_player_who_is_away_is_told_once_where_the_site_pairs(site, admin, terms, then):
    swiss = Event(site, rounds=1, **terms)
    for name in ("Ann", "Ben"):
        swiss.add(name, connected=False)
    swiss.do("POST", "/start")
    if terms["play"] == "live":  # Only a round that the organiser pairs has players who are away.
        for button in ("hold", "rounds/1/pair", "hold?undo=True"):
            swiss.press(admin, button)
    site.wait(1)
    text = f"Round 1 of Open: you have White against Ben, on board 1.{then}"
    eventually(lambda: texts(swiss)["Ann"] == [text])


READY = "/rounds/1/boards/1/ready"


def kinds(event, name):
    return [kind for kind, *_ in told(event.people[name])]


def arranged(site):
    event = Event(site, play="arranged", rounds=1)
    for name in ("Ann", "Ben"):
        event.add(name, connected=False)
    event.do("POST", "/start")
    event.do("PUT", "/rounds/1")
    return event


def test_being_ready_reaches_an_opponent_who_is_away_and_goes_when_the_game_starts(site):
    event = arranged(site)
    event.do("POST", READY, by="Ann")
    asked = "Ann has asked to start your game in Open. See Tournaments."
    assert told(event.people["Ben"])[0] == ("tournament", asked, event.path, False)
    event.connect("Ben")
    assert event.do("POST", READY, by="Ben")["boards"][0]["game"] is None  # Ann is away.
    assert (kinds(event, "Ann"), kinds(event, "Ben")) == (["tournament", "pairing"], ["pairing"])
    event.connect("Ann")
    assert event.do("POST", READY, by="Ann")["boards"][0]["game"]
    assert kinds(event, "Ann") == kinds(event, "Ben") == ["pairing"]


def test_being_ready_goes_when_the_organiser_decides_the_board(site):
    event = arranged(site)
    event.do("POST", READY, by="Ann")
    event.type(1, "+-")
    assert kinds(event, "Ben") == ["pairing"]


def test_the_finish_is_told_in_place_of_all_news_of_the_rounds(site):
    event = arranged(site)
    event.do("POST", READY, by="Ann")
    event.do("POST", "/finish")
    finished = (
        "tournament_ended",
        "Open has finished. See the final standings.",
        event.path,
        False,
    )
    assert [told(person) for person in event.people.values()] == [[finished]] * 2
