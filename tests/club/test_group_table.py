"""The table on a group's page."""

import csv
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from chessdada.club.models import ResultDay
from chessdada.players.groups import groups
from chessdada.players.models import Player
from lobby.models import Room
from ratings.corrections import Adjustment, Grounds, Void
from tests.club.organising import enrol, group_called, organiser, signed_in, words
from tests.harness.clients import FOOLS_MATE, submit
from tests.ratings.results import GROUNDS
from tests.series.seasons import all_play_all
from tests.tournaments.events import Event, record


def ago(days):
    return (timezone.localdate() - timedelta(days=days)).isoformat()


@pytest.fixture
def teacher(site):
    for name in ("Ann", "Ben", "Cat", "Dan", "Eve"):
        enrol(name, "=Ann Quill" if name == "Ann" else "", "5B")
    with signed_in(site, organiser("Teacher", "5B")) as browser:
        yield browser


def column(browser, heading, **query):
    text = browser.get("/groups/5b/members.csv", params=query).content.decode("utf-8-sig")
    return {row["name"]: row[heading] for row in csv.DictReader(text.splitlines())}


def figures(browser, heading, **query):
    return [int(each) for each in column(browser, heading, **query).values()]


def test_a_period_has_its_own_games_days_and_ratings(teacher):
    record("Ann", "Ben", days_ago=40)
    then = Player.objects.named("Ann").get().rating
    record("Ann", "Cat", days_ago=7), record("Ben", "Ann", "0-1", days_ago=7)
    Void(record("Ann", "Dan", days_ago=2).id).apply(GROUNDS)
    now = Player.objects.named("Ann").get().rating
    assert figures(teacher, "games") == [2, 1, 1, 0, 0]
    assert figures(teacher, "attendance") == [2, 1, 1, 1, 0]
    assert (figures(teacher, "rating")[0], figures(teacher, "change")[0]) == (now, now - then)
    that_day = {"since": ago(40), "until": ago(40)}
    assert figures(teacher, "games", **that_day) == [1, 1, 0, 0, 0]
    assert figures(teacher, "change", **that_day)[0] == then - 1200
    ratings = column(teacher, "rating", **that_day)
    assert (ratings["Ann"], ratings["Eve"]) == (str(then), "")
    visits = column(teacher, "last_visit", sort="last_visit", **that_day)
    assert (visits["Ben"], list(visits.items())[-1]) == (ago(7), ("Eve", ""))
    assert column(teacher, "full_name")["Ann"] == "'=Ann Quill"


@pytest.mark.parametrize("rated", [True, False])
def test_a_board_or_the_bye_is_attendance_and_a_forfeit_loss_is_not(site, teacher, rated):
    event = Event(site, rated=rated, rounds=3)
    for name in ("Ann", "Ben", "Cat", "Dan", "Eve"):
        event.do("POST", "/entries", name=name)
    event.do("POST", "/start")
    event.do("PUT", "/rounds/1")
    event.type(1, "1-0", "+-")
    assert event.sheet(1) == ["Ann 1-0 Cat", "Dan +- Ben", "Eve 1-0 None"]
    for _ in ("before the finish", "after it"):
        assert figures(teacher, "attendance") == [1, 0, 1, 1, 1]
        assert figures(teacher, "games") == [1, 0, 1, 0, 0]
        event.do("POST", "/finish")


def test_each_night_of_an_unrated_tournament_is_a_day(teacher):
    all_play_all("Ladder", "Ann", "Ben", "Cat")
    for round in (1, 2, 3):
        ResultDay.objects.filter(board__round=round).update(day=ago(7 * round))
    assert figures(teacher, "attendance") == [2, 2, 2, 0, 0]
    assert sum(figures(teacher, "games", since=ago(7))) == 2


def test_a_teacher_is_not_told_of_play_in_another_group(site, teacher):
    squad = group_called("Squad")
    for name in ("Ann", "Ben"):
        squad.memberships.create(player=Player.objects.named(name).get())
    Room.objects.create(slug="squad", name="Squad", group=squad)
    site.match(site.sign_in("Ann"), site.sign_in("Ben"), room="squad").play(FOOLS_MATE)
    all_play_all("Trials", "Ann", "Ben", group="squad")
    assert figures(teacher, "games") == figures(teacher, "attendance") == [0] * 5
    with signed_in(site, organiser("Head")) as head:
        assert (figures(head, "games")[0], figures(head, "attendance")[0]) == (2, 1)


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("since=never", "could not be read"),
        ("since=2020-02-01&until=2020-01-01", "start after its end"),
        ("since=0001-01-01&until=0001-01-01&sort=rating", "From 1 January 1900"),
        ("since=2020-01-01&until=9999-12-31&sort=none", "From 1 January 2020"),
    ],
)
def test_an_odd_period_still_gives_a_table(teacher, query, said):
    assert said in words(teacher.get(f"/groups/5b?{query}"))


def test_members_can_be_sorted_by_family_name(teacher):
    for name, full_name in {"Zoe": "Zoë Åberg", "Al": "Al Young Jr.", "Bo": "Bo de Wit"}.items():
        enrol(name, full_name, "5B")
    assert "sort=family_name" in teacher.get("/groups/5b").text
    in_order = ["Zoe", "Ben", "Cat", "Dan", "Bo", "Eve", "Ann", "Al"]
    assert list(column(teacher, "name", sort="family_name")) == in_order


def test_a_site_organiser_moves_a_member_in_one_step_and_a_teacher_cannot(site, teacher):
    ann, move = Player.objects.named("Ann").get(), {"join": "6c", "move_from": "5b"}
    groups.add_members(group_called("Team"), [ann.id])
    group_called("6C")
    page = reverse("edit-member", args=["Ann"])
    assert submit(teacher, page, **move).status_code == 403
    with signed_in(site, organiser("Head")) as head:
        assert "Move there from 5B" in words(head.get(page))
        for _ in ("a click", "a second click"):
            submit(head, page, **move)
        assert "They have moved from 5B to 6C." in words(head.get(page))
    assert sorted(ann.memberships.values_list("group__name", flat=True)) == ["6C", "Team"]


def test_a_second_press_on_a_heading_puts_the_least_first(teacher):
    for name, rating in (("Mid", 1300), ("Low", 1100), ("Top", 1500)):
        Adjustment(enrol(name, "", "5B"), rating).apply(Grounds("admin", "For a test"))
    assert "sort=least_rating" in teacher.get("/groups/5b?sort=rating").text
    ratings = figures(teacher, "rating", sort="least_rating")
    assert (ratings[0], ratings) == (1100, sorted(ratings))
