"""The change feed: by notices alone, by the poll alone, and its safety net."""

from concurrent.futures import ThreadPoolExecutor
from unittest.mock import AsyncMock

import pytest
from channels.layers import get_channel_layer
from django.db import transaction

from chessdada.live.feed import change_feed, changes
from chessdada.live.feed.changes import TopicKind, publish
from chessdada.live.models import Change
from chessdada.players.models import Club, Player
from chessdada.refusal import Unavailable
from lobby.listings.broadcaster import ListBroadcaster
from lobby.models import Table
from tests.harness.clients import FOOLS_MATE, eventually
from tests.load.slow import SlowStep
from tests.lobby.test_tables import open_table

THING = TopicKind("thing")


@pytest.fixture
def heard(site):
    """The keys that a subscriber has been given, in order."""
    keys = []

    async def read(changed):
        keys.extend(sorted(changed))

    site.feed.subscribe(THING, read)
    return keys


@pytest.fixture
def poll_only(site):
    """No notice is sent, as when the writer is a command that runs beside the server."""
    site.polling = True
    site.restart()
    changes.committed.disconnect(site.feed._on_commit)


def band_in(tab, person):
    while True:
        for player in tab.take("lobby.diff")["players"]:
            if player["name"] == person.name:
                return player["band"]


def test_an_arrival_and_a_new_band_travel_on_channels_layer(site, monkeypatch):
    layer, sent = get_channel_layer(), []
    group_send = layer.group_send

    async def noting(group, message):
        sent.extend(topics for _, (_, topics) in message["notices"])
        await group_send(group, message)

    monkeypatch.setattr(layer, "group_send", noting)
    lobby, person = site.visitor(), site.guest()
    lobby.ask("lobby.join")
    person.tab()
    assert band_in(lobby, person) == "blue"
    site.adjust(person, 1800)
    assert band_in(lobby, person) == "orange"
    about_players = [topics for topics in sent if not topics.startswith("notifications:")]
    assert about_players == [f"player:{Player.objects.get().id}"] * 2


def test_the_poll_alone_brings_every_kind_of_change(site, poll_only):
    watcher, match = site.visitor(), site.match(site.member("Tal"))
    watcher.ask("lobby.join")
    watcher.join(match.id)
    watcher.ask("chat.history", game=match.id)
    assert match.white.take("game.started")["game"] == match.id
    assert match.white.take("game.spectators")["count"] == 1
    match.white.ask("chat.say", game=match.id, text="Hello")
    assert watcher.take("chat.said")["text"] == "Hello"
    Club.objects.create(id=1, chat=False)
    assert watcher.take("chat.switched")["chat_open"] is False
    assert match.play(FOOLS_MATE).black.take("seat.freed")["game"] == match.id
    while band_in(watcher, match.people["white"]) != "green":
        pass
    match.people["white"].call("DELETE", "/sessions")
    assert match.white.closing_code() == 4001


def test_nothing_is_delivered_from_a_transaction_that_is_rolled_back(site, heard):
    with transaction.atomic():
        publish(THING("undone"))
        transaction.set_rollback(True)
    publish(THING("done"), THING("done"))
    assert eventually(lambda: heard) == ["done"]


def test_the_poll_waits_for_an_id_that_commits_out_of_order(site, poll_only, heard, monkeypatch):
    publish(THING(1))
    first = Change.objects.latest("id").id
    Change.objects.create(id=first + 2, topics=THING(3))
    site.wait(0)
    Change.objects.create(id=first + 1, topics=THING(2))
    Change.objects.create(id=first + 5, topics=THING(4))
    site.wait(0)
    assert heard == ["1", "3", "2", "4"]

    monkeypatch.setattr(
        change_feed, "WAIT_FOR_ID_SECONDS", 0
    )  # The two that are missing never come.
    site.wait(0)
    assert (site.feed._floor, heard) == (first + 5, ["1", "3", "2", "4"])


def test_old_changes_are_pruned(site, poll_only, monkeypatch):
    for key in range(5):
        publish(THING(key))
    monkeypatch.setattr(change_feed, "WAIT_FOR_ID_SECONDS", 0)
    monkeypatch.setattr(change_feed, "READ_ALL_EVERY_SECONDS", 0)
    for _ in range(3):
        site.wait(0)
    assert list(Change.objects.values_list("topics", flat=True)) == [THING(4)]


def test_a_reader_that_finds_the_database_away_is_given_its_keys_again(site):
    calls = []

    async def read(keys):
        calls.append(keys)
        if len(calls) == 1:
            raise Unavailable()

    site.feed.subscribe(THING, read)
    publish(THING("a"))
    assert eventually(lambda: calls[1:]) == [{"a"}]


@pytest.mark.parametrize("change", ["invitation", "sign-out"])
def test_a_change_during_a_handshake_is_not_lost(site, monkeypatch, change):
    host, person = site.guest().tab(), site.guest()
    reading = SlowStep(monkeypatch, site.process[ListBroadcaster], "hello_fields")
    with ThreadPoolExecutor(1) as thread:
        connecting = thread.submit(person.tab)
        reading.until_reached()
        if change == "invitation":
            open_table(host, invite=person.name)
        else:
            person.call("DELETE", "/sessions")
            site.process.call(site.feed.deliver_own())
        reading.release()
        tab = connecting.result()
    assert tab.take("table.invited") if change == "invitation" else tab.closing_code() == 4001


def test_the_full_reading_repairs_and_reports_what_was_not_published(site, errors):
    room, host = site.visitor(), site.guest().tab()
    table = open_table(host)
    room.ask("room.join", room="main")
    site.wait(0)
    Table.objects.all().delete()
    site.wait(0)
    assert [host.take("table.closed")["table"]] == room.take("room.diff")["closed"] == [table]
    assert errors == ["A change was not published, and reached SeatTracker, ListBroadcaster late."]
    errors.clear()


def test_a_site_without_redis_never_says_that_redis_is_away(site, monkeypatch, caplog):
    monkeypatch.setattr(get_channel_layer(), "group_add", AsyncMock(side_effect=TimeoutError))
    site.wait(0)
    assert get_channel_layer().group_add.called
    assert "Redis" not in caplog.text
