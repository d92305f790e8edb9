"""The directory of members and the rating list."""

import html
import re
from datetime import date, timedelta

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from chessdada.players.models import Player
from games.recording import PlayedGame
from ratings.corrections import Opening
from ratings.rankings import rating_list
from ratings.recorded import Batch
from tests.club.organising import enrol, set_club
from tests.harness.clients import submit
from tests.ratings.results import GROUNDS


@pytest.mark.parametrize(
    ("real_names", "seen_by"),
    [
        ("organisers", {"herself"}),
        ("members", {"herself", "member"}),
        ("everyone", {"herself", "member", "guest", "visitor"}),
    ],
)
def test_a_full_name_is_shown_and_matched_only_for_those_who_may_see_it(site, real_names, seen_by):
    enrol("Lucy", "Łucja Wójcik")
    set_club(real_names=real_names)
    callers = {"herself": site.sign_in("Lucy"), "member": site.member("Tal"), "guest": site.guest()}
    for role, caller in (callers | {"visitor": site}).items():
        shown = caller.call("GET", "/players/Lucy").json()["full_name"]
        found = [
            each["name"] for each in caller.call("GET", "/members?q=wojcik luc").json()["items"]
        ]
        assert (shown, found) == (("Łucja Wójcik", ["Lucy"]) if role in seen_by else (None, [])), (
            role
        )


def test_erasing_removes_the_full_name(admin):
    submit(admin, f"/admin/players/player/{enrol('Lucy', 'Łucja', '5B').id}/erase/", name="Lucy")
    erased = Player.objects.exclude(erased_at=None).get()
    assert (erased.full_name, erased.folded_full_name, erased.memberships.count()) == ("", "", 0)


@pytest.fixture
def club(site):
    ada, ben, _ = enrol("Ada", "=Ada Lind", "5B"), enrol("Ben", "", "5B"), enrol("Cyd")
    site.guest()
    Opening(ada, 1600, 30).apply(GROUNDS)
    games = [(ada, ben, date(2025, 1, 10)), (ben, ada, date(2025, 3, 14))]
    list(
        Batch(PlayedGame(white.id, black.id, "1-0", day) for white, black, day in games).apply(None)
    )


def test_the_rating_lists_change_goes_by_the_date_played(site, club):
    def rows(caller=site, **query):
        items = caller.call("GET", "/rating-list", params=query).json()["items"]
        return [(each["place"], each["player"]["name"], each["change"]) for each in items]

    assert rows(since="2025-01-01") == [(1, "Ada", -26), (2, "Ben", 32), (3, "Cyd", 0)]
    assert rows(since="2025-02-01") == [(1, "Ada", -29), (2, "Ben", 36), (3, "Cyd", 0)]
    assert rows(site.sign_in("Ben"), since="2025-04-01", group="5b") == [
        (1, "Ada", 0),
        (2, "Ben", 0),
    ]
    assert site.call("GET", "/rating-list?group=5b").status_code == 404


def test_the_page_sorts_by_the_names_that_its_viewer_sees_and_keeps_the_places(site, club, admin):
    def rows(browser, **query):
        page = browser.get("/rating-list", params={"since": "2025-01-01", **query}).text
        return " ".join(map("".join, re.findall(r'row">(\d)</th>.*?/players/(\w+)', page, re.S)))

    enrol("Zed", "Aaron Zed")
    with site.browser() as visitor:
        assert rows(visitor) == "1Ada 2Ben 3admin 3Cyd 3Zed"
        assert rows(visitor, sort="name") == "1Ada 3admin 2Ben 3Cyd 3Zed"
    assert rows(admin) == "1Ada 2Ben 3Zed 3admin 3Cyd"
    assert rows(admin, sort="name") == "3Zed 1Ada 3admin 2Ben 3Cyd"
    assert rows(admin, sort="games") == "1Ada 2Ben 3Cyd 3admin 3Zed"
    assert rows(admin, sort="change") == "2Ben 3Cyd 3admin 3Zed 1Ada"
    assert rows(admin, played="yes") == "1Ada 2Ben"


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It reads SQLite's plans.")
@pytest.mark.parametrize("path", ["/", "/rating-list", "/results", "/admin/"])
def test_no_list_reads_the_whole_ledger_or_every_game(client, admin_client, path, monkeypatch):
    monkeypatch.setattr(rating_list, "MAX_NAMED", 0)
    cache.clear()
    with CaptureQueriesContext(connection) as queries:
        assert (client if path == "/" else admin_client).get(path).status_code == 200
    for query in (each["sql"] for each in queries if each["sql"].startswith("SELECT")):
        plan = str(connection.cursor().execute(f"EXPLAIN QUERY PLAN {query}").fetchall())
        assert not re.search("SCAN (ratings_entry USING INDEX history|games_game')", plan), query


def test_only_the_embedded_list_may_be_framed_and_it_is_a_visitors(site, club, admin):
    page, embedded = admin.get("/rating-list"), admin.get("/rating-list/embed")
    assert ("Ada Lind" in page.text, "Ada Lind" in embedded.text) == (True, False)
    assert "Ada" in embedded.text
    assert [each.headers.get("X-Frame-Options") for each in (page, embedded)] == ["DENY", None]
    assert "frame-ancestors *" in embedded.headers["Content-Security-Policy"]
    assert "'=Ada Lind" in admin.get("/rating-list.csv").text
    set_club(members_only=True)
    assert "Ada" not in admin.get("/rating-list/embed").text


@pytest.mark.parametrize(
    ("is_closed", "path", "line"),
    [
        (True, "/rating-list/embed", "open only to the club’s members"),
        (False, "/rating-list/embed?group=5b", "open only to the club’s members"),
        (True, "/series/any/embed", "not open to visitors"),
    ],
)
def test_a_frame_that_visitors_may_not_see_says_so(site, club, is_closed, path, line):
    set_club(members_only=is_closed)
    frame = site.page(path)
    assert (frame.status_code, line in frame.text, "Ada" in frame.text) == (403, True, False)
    assert "frame-ancestors *" in frame.headers["Content-Security-Policy"]


def test_the_code_for_a_frame_keeps_the_lists_choices(site, club, admin):
    Player.objects.create_user("Newcomer")
    page = admin.get("/rating-list?played=yes&sort=name&since=2020-01-01").text
    address = html.unescape(re.search(r'iframe src="http://[^/]+([^"]+)', page)[1])
    assert address == "/rating-list/embed?played=yes&sort=name"
    assert ["Newcomer" in site.page(each).text for each in (address, "/rating-list/embed")] == [
        False,
        True,
    ]


def test_a_recorded_game_counts_as_activity_for_the_leaderboard(site, club):
    Player.objects.update(seen_at=timezone.now() - timedelta(days=200))
    assert site.get("/leaderboard")["items"] == []
    ids = [Player.objects.named(name).get().id for name in ("Ada", "Ben")]
    list(Batch([PlayedGame(*ids, "1-0", timezone.localdate())]).apply(None))
    assert len(site.get("/leaderboard")["items"]) == 1
