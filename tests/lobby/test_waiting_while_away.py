"""A player who waits with a hidden tab or a locked phone is asked before their game starts."""

import pytest

from games.models import Game
from lobby.models import Table
from tests.notifications.test_telling import told

BLITZ = {"room": "main", "initial": 300, "increment": 3, "kept_while_away": True}
READY = "An opponent is ready for your game of 5+3. Come back to start it."


def waiting(person, *, away=False):
    tab = person.tab()
    tab.ask("player.away", away=away)
    tab.ask("table.pair", **BLITZ)
    return tab


def progress(tab):
    return {key for key, value in tab.take("table.progress")["progress"].items() if value}


@pytest.fixture
def ann(site):
    return site.member("Ann")


def test_a_hidden_player_is_asked_and_the_game_starts_when_they_are_back(site, ann):
    hidden, other = waiting(ann, away=True), waiting(site.guest())
    site.wait(60)
    assert (progress(hidden), progress(other)) == ({"is_asked"}, {"opponent_is_asked"})
    assert (hidden.take("notification.show")["text"], Game.objects.count()) == (READY, 0)
    hidden.ask("player.away", away=False)
    site.wait(1)
    assert hidden.take("game.started")["game"] == other.take("game.started")["game"]
    assert told(ann) == []


def test_those_who_are_there_play_first_and_a_player_who_never_answers_is_told(site, ann):
    waiting(ann, away=True)
    second = waiting(site.guest())
    site.wait(1)
    third = waiting(site.guest())
    assert second.take("game.started")["game"] == third.take("game.started")["game"]
    site.skip(121)
    ((kind, text, *_),) = told(ann)
    assert (kind, "your wait for 5+3 has ended" in text) == ("wait_ended", True)
    assert ann.tab().hello["queued"] is None


def test_a_locked_phone_is_called_back_by_a_push(site, push, ann):
    phone = push.subscribe(ann)
    waiting(ann, away=True).close()
    site.skip(10 * 60)
    other = waiting(site.guest())
    for _ in range(2):
        site.send_pushes(1)
    assert phone.texts == [READY]
    back = ann.tab()
    site.wait(1)
    assert back.take("game.started")["game"] == other.take("game.started")["game"]


@pytest.mark.parametrize(("has_push", "seconds"), [(False, 60), (True, 15 * 60)])
def test_a_place_outlasts_its_connection_for_as_long_as_its_player_may_return(
    site, push, ann, has_push, seconds
):
    if has_push:
        push.subscribe(ann)
    waiting(ann).close()
    site.skip(seconds - 1)
    assert Table.objects.count() == 1
    site.wait(2)
    assert (Table.objects.count(), told(ann)) == (0, [])


def test_two_who_are_both_away_are_each_asked_once(site, ann):
    tabs = [waiting(person, away=True) for person in (ann, site.member("Ben"))]
    site.wait(1)
    for away in (False, True):
        tabs[0].ask("player.away", away=away)
        site.wait(1)
    assert [len(tab.heard("notification.show")) for tab in tabs] == [1, 1]
    tabs[1].ask("player.away", away=False)
    site.wait(1)
    assert (len(tabs[0].heard("notification.show")), Game.objects.count()) == (1, 0)


@pytest.mark.parametrize("private", [False, True])
def test_the_host_of_a_table_is_asked_when_someone_sits_down(site, ann, private):
    host, guest = ann.tab(), site.guest().tab()
    table = host.ask("table.open", **BLITZ, private=private)["table"]
    host.ask("player.away", away=True)
    for _ in range(2):
        assert guest.refusal("table.sit", table=table) == "host_away"
    assert told(ann) == [("opponent_ready", READY, f"/tables/{table}", False)]
    host.ask("player.away", away=False)
    assert guest.ask("table.sit", table=table)["game"] == table
    site.wait(1)
    assert told(ann) == []
