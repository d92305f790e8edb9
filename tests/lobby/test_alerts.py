"""Members who have asked for it are told when someone is waiting for a game."""

from datetime import UTC, datetime, timedelta

import pytest

from chessdada.players.models import Player
from games.models import Game
from lobby import usual_hours
from lobby.models import Room
from tests.club.organising import enrol, group_called, words
from tests.harness.clients import FOOLS_MATE
from tests.lobby import small_club
from tests.notifications.test_telling import told

BLITZ = {"room": "main", "initial": 300, "increment": 3}
WANTED = "Someone is waiting for a rated game of 5+3."


@pytest.fixture
def keen(site, push):
    """Makes a member who wants to be told, and returns their phone."""

    def make(name, *in_groups, speeds=("blitz",), rating=1200):
        enrol(name, "", *in_groups)
        person = site.sign_in(name)
        site.adjust(person, rating)
        person.call("POST", "/notifications/read", json={"up_to": 2**60})
        person.call("PUT", "/alerts", json={"speeds": list(speeds)}).raise_for_status()
        phone = push.subscribe(person)
        phone.owner = person
        return phone

    return make


def wait_alone(site, person, **terms):
    tab = person.tab()
    tab.ask("table.pair", **BLITZ | terms)
    for seconds in (20, 0):
        site.send_pushes(seconds)
    return tab


def test_the_nearest_few_are_told_after_20_seconds_and_the_waiting_player_sees_it(site, keen):
    phones = [keen(f"Member{n}", rating=1200 + 50 * n) for n in range(7)]
    tab = site.guest().tab()
    tab.ask("table.pair", **BLITZ)
    site.send_pushes(19)
    assert not any(phone.texts for phone in phones)
    for seconds in (1, 0, 60):
        site.send_pushes(seconds)
    assert [phone.texts for phone in phones] == [[WANTED]] * 5 + [[]] * 2
    assert tab.take("table.progress")["progress"]["members_told"] == 5


def test_a_member_is_told_at_most_once_an_hour_and_a_stale_alert_goes(site, keen):
    phone = keen("Ann")
    for pause, count in ((58 * 60, 1), (2 * 60, 1), (1, 2)):
        wait_alone(site, site.guest()).ask("table.leave")
        site.skip(pause)
        assert len(phone.texts) == count
        assert WANTED not in str(told(phone.owner))


def test_only_those_who_could_play_are_told(site, keen):
    Room.objects.create(slug="class", name="Class", group=group_called("7b"))
    enrol("Host", "", "7b")
    host = site.sign_in("Host")
    names = ("Fits", "Blocks", "Blocked", "Playing", "ShutOut", "Suspended")
    phones = {name: keen(name, "7b") for name in names}
    phones |= {"Outside": keen("Outside"), "Slow": keen("Slow", "7b", speeds=["rapid"])}
    for person, other in ((phones["Blocks"].owner, "Host"), (host, "Blocked")):
        (tab := person.tab()).ask("player.block", name=other)
        tab.close()
    site.match(phones["Playing"].owner).play("e4 e5")
    Player.objects.named("ShutOut").update(shut_out=True)
    Player.objects.named("Suspended").update(is_active=False)
    tab = wait_alone(site, host, room="class")
    assert [name for name, phone in phones.items() if phone.texts] == ["Fits"]
    assert tab.take("table.progress")["progress"]["members_told"] == 1


def test_a_member_whom_nothing_would_reach_is_not_counted(site):
    ann, ben = site.member("Ann"), site.member("Ben")
    for person in (ann, ben):
        person.call("PUT", "/alerts", json={"speeds": ["blitz"]})
    here = ben.tab()
    tab = wait_alone(site, site.guest())
    assert (here.take("warning")["message"], told(ann)) == (WANTED, [])
    assert tab.take("table.progress")["progress"]["members_told"] == 1
    assert site.guest().call("PUT", "/alerts", json={"speeds": []}).status_code == 403


@pytest.mark.parametrize(
    ("terms", "is_told"), [({}, True), ({"private": True}, False), ({"min_rating": 1300}, False)]
)
def test_an_open_table_is_told_of_if_the_member_may_sit_there(site, keen, terms, is_told):
    phone = keen("Ann")
    table = site.guest().tab().ask("table.open", **BLITZ, **terms)["table"]
    for seconds in (20, 0):
        site.send_pushes(seconds)
    assert [each["url"] for each in phone.shown] == [f"/tables/{table}"] * is_told


def weekly(weeks, *hours):
    """The starts of games in some weeks, at hours that count from a Monday's midnight."""
    monday = datetime(2027, 1, 4, tzinfo=UTC)
    return [monday + timedelta(weeks=week, hours=hour) for week in range(weeks) for hour in hours]


@pytest.mark.parametrize(
    ("starts", "expected"),
    [
        (
            weekly(4, 43, 43, 44, 44, 9),
            ["on Mondays from 9:00 to 10:00", "on Tuesdays from 19:00 to 21:00"],
        ),
        (weekly(4, 43, 43, 43, 9), ["on Tuesdays from 19:00 to 20:00"]),
        (weekly(3, 12, 36, 60, 84, 108), ["on weekdays from 12:00 to 13:00"]),
        (weekly(3, 23, 71), ["on Mondays and Wednesdays from 23:00 to 24:00"]),
        (weekly(2, 43) * 50, []),
        (weekly(1, 9) * 50 + weekly(3, 43), ["on Tuesdays from 19:00 to 20:00"]),
    ],
)
def test_usual_hours_need_a_habit(starts, expected):
    assert list(map(str, usual_hours.spells(usual_hours.tally(starts)))) == expected


@pytest.mark.parametrize("in_a_group", [False, True])
def test_the_lobby_gives_the_usual_hours_of_the_games_that_the_viewer_may_see(
    site, admin, in_a_group
):
    group, now = group_called("7b") if in_a_group else None, datetime.now(UTC)
    for weeks in (1, 2, 3):
        game = Game.objects.filter(id=site.match().play(FOOLS_MATE).id)
        game.update(started_at=now - timedelta(weeks=weeks), group=group)
    sentence = f"Most games are played on {now:%A}s from {now.hour}:00"
    assert sentence in words(admin.get("/"))
    assert (sentence in words(site.page("/"))) != in_a_group


def test_in_a_simulated_club_reaching_people_brings_more_games_and_no_aborts():
    unreached, called_back, alerted = (
        small_club.simulate(habits, evenings=200) for habits in list(small_club.CASES.values())[:3]
    )
    assert unreached[0] < called_back[0] < alerted[0]
    assert unreached[1] > called_back[1] == alerted[1] == 0
