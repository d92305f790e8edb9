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
def test_a_player_who_is_away_is_told_once_where_the_site_pairs(site, terms, then):
    swiss = Event(site, rounds=1, **terms)
    for name in ("Ann", "Ben"):
        swiss.add(name, connected=False)
    swiss.do("POST", "/start")
    site.wait(1)
    text = f"Round 1 of Open: you have White against Ben, on board 1.{then}"
    eventually(lambda: texts(swiss)["Ann"] == [text])
