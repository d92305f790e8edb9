"""The calendar feed of tournaments."""

import re
from datetime import timedelta

from django.utils import timezone
from icalendar import Calendar

from tests.club.organising import enrol, group_called, set_club, signed_in, words
from tests.tournaments.events import Event


def events_in(response):
    found = Calendar.from_ical(response.raise_for_status().content).events
    return sorted((each.start, str(each["SUMMARY"])) for each in found)


def test_it_lists_each_round_that_has_a_time(site):
    first = timezone.now().replace(microsecond=0) + timedelta(days=1)
    name, second = "Blitz; Ümläute, \\n END:VEVENT", first + timedelta(days=7)
    event = Event(site, play="live", name=name, starts_at=first.isoformat())
    event.do("PUT", "/rounds/2/time", starts_at=second.isoformat())
    Event(site, name="No time")
    assert events_in(site.page("/tournaments.ics")) == [(first, name), (second, f"{name}, round 2")]


def test_a_members_link_shows_what_they_see_until_their_password_changes(site):
    start = (timezone.now() + timedelta(days=1)).isoformat()
    ann = enrol("Ann", "", "7b")
    group_called("8a")
    for group in ("7b", "8a"):
        Event(site, name=group, group=group, starts_at=start)
    assert events_in(site.page("/tournaments.ics")) == []
    set_club(members_only=True)
    with signed_in(site, ann) as browser:
        link = re.search(r"/tournaments\.ics\?key=[\w-]+", browser.get("/tournaments").text)[0]
    assert [name for _, name in events_in(site.page(link))] == ["7b"]
    ann.set_password("another one")
    ann.save()
    for path in (link, "/tournaments.ics", "/tournaments.ics?key=1-é", "/tournaments.ics?key="):
        assert site.page(path).status_code in (302, 401, 404)


def test_weekly_rounds_are_all_listed_and_follow_a_round_that_is_moved(site):
    first = timezone.now().replace(microsecond=0) + timedelta(days=1)
    event = Event(site, play="live", rounds=4, days_between_rounds=7, starts_at=first.isoformat())
    event.do("PUT", "/rounds/3/time", starts_at=(first + timedelta(days=21)).isoformat())
    found = events_in(site.page("/tournaments.ics"))
    assert [(start - first).days for start, _ in found] == [0, 7, 21, 28]
    assert f"Round 4 {found[3][0]:%A}, {found[3][0].day} " in words(site.page(event.path))
