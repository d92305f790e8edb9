"""Seeded random visits, tables, pairings and endings, watched by clients that keep lists."""

import random
from collections import Counter

import pytest

from chessdada.db.engines import snapshot
from games.models import Game
from lobby.models import Seat, Table
from tests.lobby.test_lists import Follower

ROOMS = ("main", "casual")
STEPS_BETWEEN_CHECKS = 25


def act(site, chance, tabs, people):
    person = chance.choice(people)
    if not tabs[person] or chance.random() < 0.05:
        return tabs[person].append(person.tab())
    tab = chance.choice(tabs[person])
    terms = {"room": chance.choice(ROOMS), "initial": chance.choice([5, 60]), "increment": 0}
    tables = list(Table.objects.order_by("opened_at").values_list("id", flat=True)) or ["none"]
    games = list(Game.objects.order_by("started_at").values_list("id", flat=True)) or ["none"]
    mine = Seat.objects.filter(player__username=person.name).values_list("table", flat=True).first()
    other = chance.choice(people).name
    messages = [
        ("room.join", {"room": terms["room"]}),
        ("table.open", terms | chance.choice([{}, {}, {"private": True}, {"invite": other}])),
        *[("table.pair", terms)] * 2,
        *[("table.sit", {"table": chance.choice(tables)})] * 2,
        ("table.leave", {"table": mine}),
        ("table.decline", {"table": chance.choice(tables)}),
        ("table.rematch", {"game": chance.choice(games[-3:])}),
        ("game.move", {"game": mine or "none", "ply": 1, "uci": "e2e4"}),
        ("game.move", {"game": mine or "none", "ply": 2, "uci": "e7e5"}),
        ("game.resign", {"game": mine or "none"}),
        (chance.choice(["player.block", "player.unblock", "player.unblock"]), {"name": other}),
    ]
    roll = chance.random()
    if roll < 0.07:
        tabs[person].remove(tab)
        return tab.close()
    if roll < 0.14:
        return site.wait(chance.choice([1, 4, 8]))
    type, fields = chance.choice(messages)
    assert tab.answer(type, **fields).get("code") != "unavailable"
    return None


def assert_one_seat_each():
    """From the tables and games themselves, since the seats' own key could not show two."""
    waiting = list(Table.objects.filter(game=None).values_list("host", flat=True))
    playing = [each for pair in Game.objects.live().values_list("white", "black") for each in pair]
    assert Counter(waiting + playing) == Counter(Seat.objects.values_list("player", flat=True))


@pytest.mark.parametrize("seed", range(2))
def test_state_plus_diffs_is_a_fresh_state_and_nobody_has_two_seats(site, seed, full):
    chance, people = random.Random(seed), [site.rated(1100 + 60 * n) for n in range(7)]
    tabs = {person: [] for person in people}
    lists = [Follower(site, "lobby"), *(Follower(site, "room", room=room) for room in ROOMS)]
    for step in range(1, 2001 if full else 201):
        act(site, chance, tabs, people)
        with snapshot():
            assert_one_seat_each()
        if step % STEPS_BETWEEN_CHECKS == 0:
            site.wait(0)
            for follower in lists:
                follower.settled()
    assert Game.objects.exclude(ended_at=None).count() >= 3
