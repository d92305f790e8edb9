from types import SimpleNamespace

import pytest

from games.models import Game
from lobby.models import Seat, Table
from tests.harness.clients import FOOLS_MATE

BLITZ = {"room": "main", "initial": 180, "increment": 2}


def open_table(tab, **terms):
    return tab.ask("table.open", **BLITZ | terms)["table"]


def stands(site, table):
    return site.call("GET", f"/tables/{table}").status_code == 200


def test_a_table_has_the_protocols_shape_and_its_game_takes_its_id(site):
    host, guest = site.guest(), site.guest()
    tabs = [host.tab(), host.tab(), guest.tab(), guest.tab()]
    id = open_table(tabs[0], color="black", min_rating=1000)
    table = site.get(f"/tables/{id}")
    assert table == {
        **BLITZ,
        "id": id,
        "rated": True,
        "host": tabs[0].hello["player"],
        "opponent": None,
        "fen": None,
        "speed": "blitz",
        "color": "black",
        "drawn_color": None,
        "min_rating": 1000,
        "max_rating": None,
        "private": False,
        "invited": None,
        "rematch_of": None,
        "spectators": 0,
    }
    assert host.tab().hello["table"] == tabs[1].take("table.opened")["table"] == table

    assert tabs[2].ask("table.sit", table=id)["game"] == id
    colors = [tab.take("game.started", game=id)["color"] for tab in tabs]
    assert colors == ["black", "black", "white", "white"]
    assert site.get(f"/tables/{id}")["opponent"]["name"] == guest.name
    assert tabs[0].heard("table.closed") == []


@pytest.mark.parametrize(
    ("terms", "code"),
    [
        ({"room": "attic"}, "not_found"),
        ({"initial": 4}, "bad_message"),
        ({"initial": 10**30}, "bad_message"),
        ({"initial": "60"}, "bad_message"),
        ({"increment": 181}, "bad_message"),
        ({"color": "green"}, "bad_message"),
        ({"min_rating": 1500, "max_rating": 1400}, "bad_message"),
        ({"max_rating": 2**40}, "bad_message"),
    ],
)
def test_a_bad_offer_is_refused_and_the_waiting_seat_is_kept(site, terms, code):
    tab = site.guest().tab()
    kept = open_table(tab)
    assert tab.refusal("table.open", **BLITZ | terms) == code
    assert [table.id for table in Table.objects.all()] == [kept]


def test_opening_or_sitting_gives_up_a_waiting_seat(site):
    tab, other = site.guest().tab(), site.guest().tab()
    first, second = open_table(tab), open_table(tab)
    tab.ask("table.sit", table=open_table(other))
    assert [message["table"] for message in tab.heard("table.closed")] == [first, second]
    assert Table.objects.count() == 1


def test_a_refused_sitter_keeps_their_waiting_seat(site):
    tab = site.guest().tab()
    own = open_table(tab)
    assert tab.refusal("table.sit", table=own) == "forbidden"
    assert tab.refusal("table.sit", table="nothing") == "not_found"
    assert tab.refusal("table.sit", table=site.match().id) == "table_taken"
    assert tab.refusal("table.sit", table=site.match().play(FOOLS_MATE).id) == "table_taken"
    assert stands(site, own)


@pytest.mark.parametrize(
    ("limits", "answer"),
    [
        ({"min_rating": 1201}, "out_of_range"),
        ({"max_rating": 1199}, "out_of_range"),
        ({"min_rating": 1200, "max_rating": 1200}, None),
    ],
)
def test_a_rating_range_includes_its_ends(site, limits, answer):
    table = open_table(site.guest().tab(), **limits)
    assert site.guest().tab().answer("table.sit", table=table).get("code") == answer


def test_a_player_in_a_game_can_neither_open_nor_sit(site):
    match, table = site.match(), open_table(site.guest().tab())
    assert match.white.refusal("table.open", **BLITZ) == "already_playing"
    assert match.black.refusal("table.sit", table=table) == "already_playing"


def test_a_live_game_is_left_only_by_its_id(site):
    match = site.match().play("e4 e5")
    assert match.white.refusal("table.leave") == "already_playing"
    assert match.white.refusal("table.leave", table="another") == "already_playing"
    match.white.ask("table.leave", table=match.id)
    assert (match.ending, match.ratings) == (("0-1", "left"), (1180, 1220))
    assert not Seat.objects.exists()


def test_a_stale_cancel_leaves_a_newer_table_alone(site):
    tab = site.guest().tab()
    old, new = open_table(tab), open_table(tab)
    tab.ask("table.leave", table=old)
    assert stands(site, new)
    tab.ask("table.leave")
    assert not stands(site, new)


def test_two_players_who_sit_at_once_make_one_game(site):
    table = open_table(site.guest().tab())
    tabs = [site.guest().tab() for _ in range(2)]
    asked = [(tab, tab.send("table.sit", table=table)) for tab in tabs]
    assert sorted(tab.take(id=id).get("code", "ack") for tab, id in asked) == ["ack", "table_taken"]
    assert Game.objects.count() == 1


def test_two_hosts_who_sit_at_each_others_tables_make_one_game(site):
    one, other = site.guest().tab(), site.guest().tab()
    tables = {other: open_table(one), one: open_table(other)}
    asked = [(tab, tab.send("table.sit", table=table)) for tab, table in tables.items()]
    assert sorted(tab.take(id=id)["type"] for tab, id in asked) == ["ack", "error"]
    assert (Game.objects.count(), Table.objects.count(), Seat.objects.count()) == (1, 1, 2)


@pytest.mark.parametrize(("private", "seconds"), [(False, 30), (True, 1800)])
def test_a_table_waits_so_long_for_a_host_with_no_connection(site, private, seconds):
    tab = site.guest().tab()
    table = open_table(tab, private=private)
    site.wait(40)
    tab.close()
    site.wait(seconds - 0.001)
    assert stands(site, table)
    site.wait(0.001)
    assert not stands(site, table)


def test_no_game_starts_until_an_absent_host_is_back(site):
    host, guest = site.guest(), site.guest().tab()
    table = open_table(tab := host.tab(), private=True)
    tab.close()
    assert guest.refusal("table.sit", table=table) == "host_away"
    site.wait(120)
    assert guest.refusal("table.sit", table=table) == "host_away"
    tab = host.tab()
    guest.ask("table.sit", table=table)
    assert tab.take("game.started")["game"] == table


def test_a_table_outlasts_a_long_restart(site):
    table = open_table(site.guest().tab())
    site.restart(down_for=600)
    site.wait(29)
    assert stands(site, table)
    site.wait(1)
    assert not stands(site, table)


def play_as(site, person, colors):
    for color in colors:
        pair = (person, site.guest()) if color == "w" else (site.guest(), person)
        match = site.match(*pair)
        match.white.ask("game.resign", game=match.id)
        match.white.close()
        match.black.close()


def white_at_a_random_table(site, host, guest):
    hosts, guests = host.tab(), guest.tab()
    table = open_table(hosts)
    guests.ask("table.sit", table=table)
    hosts.ask("game.resign", game=table)
    return site.get(f"/games/{table}")["white"]["name"]


def test_white_goes_to_whoever_had_it_less_in_their_last_ten_games(site):
    veteran, newcomer = site.guest(), site.guest()
    play_as(site, veteran, "www" + "b" * 10)
    play_as(site, newcomer, "www")
    assert white_at_a_random_table(site, veteran, newcomer) == veteran.name
    assert white_at_a_random_table(site, newcomer, veteran) == veteran.name


@pytest.mark.parametrize("lot", [0, 1])
def test_a_tie_for_white_is_drawn_by_lot(site, monkeypatch, lot):
    monkeypatch.setattr(
        "lobby.tables.colors.secrets", SimpleNamespace(choice=lambda among: among[lot])
    )
    pair = [site.guest(), site.guest()]
    assert white_at_a_random_table(site, *pair) == pair[lot].name


def test_a_tables_link_leads_to_its_game_or_says_that_it_closed(site):
    match = site.match()
    assert site.page(f"/tables/{match.id}").headers["location"] == f"/games/{match.id}"
    closed = site.page("/tables/gone")
    assert closed.status_code == 404
    assert "This table has closed" in closed.text
