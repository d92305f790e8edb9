"""A live round pairs those who are connected, and can have a time of its own."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from lobby.tournaments.models import Tournament
from lobby.tournaments.play import timetable
from tests.club.organising import send, words
from tests.tournaments.events import Event

DAY = 24 * 60 * 60


def now(site):
    return datetime.fromtimestamp(site.clock.time / 1000, UTC)


def due_at(event):
    return datetime.fromisoformat(event.now["due_at"])


def test_the_bye_goes_to_someone_who_is_there_and_a_latecomer_plays_next_round(site):
    event = Event(site, 4, play="live", rounds=3)
    event.add("NoShow", connected=False)
    event.do("POST", "/start")
    assert (event.sheet(1), event.points["NoShow"]) == (["P1_ ? P3_", "P4_ ? P2_"], 0)
    event.play(1)
    event.connect("NoShow")
    site.wait(0)
    site.wait(30)
    assert "NoShow" in str(event.sheet(2))


def test_an_organiser_seats_those_who_connect_late(site, admin):
    event = Event(site, 3, play="live")
    event.add("Late", connected=False)
    event.do("POST", "/start")
    event.connect("Late")
    send(admin, admin.get(f"{event.path}/who-is-here"), present=["Late"])
    site.wait(1)
    second = event.boards(1)[1]
    assert ({second["white"], second["black"]}, bool(second["game"])) == ({"P3_", "Late"}, True)


def test_two_who_have_met_wait_for_others_and_a_held_round_has_everyone(site, admin):
    event = Event(site, 2, play="live", rounds=3)
    for name in ("Ann", "Bob"):
        event.add(name, connected=False)
    event.do("POST", "/start")
    assert "0000 - Z  0000 - Z" not in event.call("GET", "/trf").text
    event.play(1)
    for seconds in (0, 30, 5):
        site.wait(seconds)
    assert (event.now["round"], event.now["dead_end"]) == (1, None)
    event.press(admin, "hold")
    assert len(event.do("PUT", "/rounds/2")["boards"]) == 2


def test_a_round_keeps_its_own_time_although_the_server_was_off(site, admin):
    event, time = Event(site, 4, play="live", rounds=2), now(site) + timedelta(days=7)
    event.do("PUT", "/rounds/2/time", starts_at=time.isoformat())
    event.do("POST", "/start")
    event.play(1)
    site.wait(0)
    assert f"Round 2 starts on {timezone.localtime(time):%A}" in words(admin.get(event.path))
    site.restart(down_for=7 * DAY - 40)
    event.connect(*event.people)
    site.wait(30)
    assert event.now["round"] == 1
    site.wait(11)
    assert all(board["game"] for board in event.boards(2))


def test_a_weekly_round_that_nobody_came_to_is_played_a_week_later(site):
    first = now(site) + timedelta(seconds=1)
    event = Event(site, 4, play="live", days_between_rounds=7, starts_at=first.isoformat())
    site.wait(2)
    event.play(1)
    site.wait(0)
    assert abs(due_at(event) - first - timedelta(days=7)) < timedelta(seconds=1)
    site.restart(down_for=8 * DAY)
    event.connect(*event.people)
    site.wait(20)
    assert event.now["round"] == 1
    assert abs(due_at(event) - first - timedelta(days=14)) < timedelta(seconds=1)


def test_weekly_rounds_keep_their_time_of_day_and_follow_a_moved_round(settings):
    settings.TIME_ZONE = "Europe/Amsterdam"
    zone = ZoneInfo(settings.TIME_ZONE)
    first = datetime(2027, 3, 23, 19, 30, tzinfo=zone)  # The clocks change five days later.
    weekly = Tournament(round=1, starts_at=first, days_between_rounds=7, break_seconds=30)

    def next_start(after):
        time = timetable.next_start(weekly, round(after.timestamp() * 1000))
        return f"{timetable.as_datetime(time).astimezone(zone):%d %b %H:%M}"

    assert next_start(first + timedelta(hours=1)) == "30 Mar 19:30"
    moved = datetime(2027, 4, 7, 20, 0, tzinfo=zone)
    weekly.round_times = {"2": round(moved.timestamp() * 1000)}
    assert next_start(first + timedelta(hours=1)) == "07 Apr 20:00"
    weekly.round = 2
    assert next_start(moved + timedelta(hours=1)) == "14 Apr 20:00"


@pytest.mark.parametrize(
    ("round", "days", "cause"),
    [(1, 9, "after the first"), (6, 9, "after the first"), (2, -9, "passed"), (4, 1, "before an")],
)
def test_an_impossible_time_is_refused(site, round, days, cause):
    event = Event(site, play="live")
    event.do("PUT", "/rounds/3/time", starts_at=(timezone.now() + timedelta(days=5)).isoformat())
    time = (timezone.now() + timedelta(days=days)).isoformat()
    assert cause in event.call("PUT", f"/rounds/{round}/time", starts_at=time).json()["message"]
    assert list(event.now["round_times"]) == ["3"]
