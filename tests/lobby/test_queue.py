from lobby.models import Seat, Table
from tests.harness.clients import FOOLS_MATE
from tests.lobby.test_lists import Follower
from tests.lobby.test_tables import BLITZ, open_table


def queue(person, **terms):
    tab = person.tab()
    tab.ask("table.pair", **BLITZ | terms)
    return tab


def started(tab):
    return [message["game"] for message in tab.heard("game.started")]


def test_two_clicks_make_a_listed_game(site):
    room, person = Follower(site, "room", room="main"), site.guest()
    first = queue(person)
    assert first.take("table.queued")["queued"] == person.tab().hello["queued"] == BLITZ
    assert person.tab().hello["table"] is None
    assert room.settled()["tables"] == {}
    assert [each["waiting"] for each in room.view["queues"]] == [1]

    game = queue(site.guest()).take("game.started")["game"]
    assert started(first) == [game]
    assert (list(room.settled()["tables"]), room.view["queues"]) == ([game], [])


def test_only_the_same_room_and_time_control_are_paired(site):
    tabs = [queue(site.guest(), **terms) for terms in ({}, {"room": "casual"}, {"increment": 9})]
    site.wait(60)
    assert [started(tab) for tab in tabs] == [[], [], []]


def test_far_ratings_are_paired_within_ten_seconds_and_asking_again_keeps_the_place(site):
    low, high = queue(site.rated(400)), queue(site.rated(2600))
    site.wait(6)
    for tab in (low, high):
        tab.ask("table.pair", **BLITZ)
    assert started(low) == []
    site.wait(1)
    assert low.take("game.started")["game"] == high.take("game.started")["game"]


def test_a_matching_open_table_is_taken_on_its_terms(site):
    open_table(site.guest().tab(), private=True)
    open_table(site.guest().tab(), min_rating=1300)
    table = open_table(site.guest().tab(), color="black")
    assert queue(site.guest()).take("game.started") == {
        "type": "game.started",
        "game": table,
        "color": "white",
    }


def test_last_opponents_give_way_to_a_newcomer(site):
    match = site.match().play(FOOLS_MATE)
    again = [queue(person) for person in match.people.values()]
    site.wait(2)
    assert queue(site.guest()).take("game.started")
    assert sorted(len(started(tab)) for tab in again) == [0, 1]


def test_blocked_players_are_not_paired_invited_or_seated(site):
    one, other = site.guest(), site.guest()
    host, guest = one.tab(), other.tab()
    invitation = open_table(host, invite=other.name)
    guest.ask("player.block", name=one.name)
    assert host.take("table.closed")["table"] == invitation
    assert other.tab().hello["blocked"] == [one.name]
    assert host.refusal("table.open", **BLITZ, invite=other.name) == "forbidden"
    assert host.refusal("table.sit", table=open_table(guest)) == "forbidden"
    queue(one), queue(other)
    site.wait(20)
    assert started(host) == []
    guest.ask("player.unblock", name=one.name)
    site.wait(1)
    assert host.take("game.started")


def test_a_place_is_the_one_seat_and_ends_five_seconds_after_the_last_connection(site):
    person = site.guest()
    tab = person.tab()
    table = open_table(tab)
    tab.ask("table.pair", **BLITZ)
    assert tab.take("table.closed")["table"] == table
    assert site.guest().tab().refusal("table.sit", table=Table.objects.get().id) == "forbidden"
    tab.ask("table.leave")
    assert [message["queued"] for message in tab.heard("table.queued")] == [BLITZ, None]

    tab.ask("table.pair", **BLITZ)
    tab.close()
    other = queue(site.guest())
    site.wait(4.999)
    assert (Seat.objects.count(), started(other)) == (2, [])
    site.wait(0.001)
    assert person.tab().hello["queued"] is None
    assert site.match().white.refusal("table.pair", **BLITZ) == "already_playing"
