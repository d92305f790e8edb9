"""The rating list as it stood on an earlier day."""

import csv
import re
from datetime import date, timedelta

import pytest
from django.utils import timezone

from chessdada.players import bands
from chessdada.players.models import Player
from chessdada.web.days import start_of
from ratings.corrections import Adjustment, Void
from ratings.models import Entry
from ratings.rankings import rating_list
from tests.club.organising import words
from tests.ratings.results import GROUNDS, member
from tests.ratings.seasons import DAYS, day_of_play, days_ago, record, season

pytestmark = pytest.mark.django_db(transaction=True)


def listed(client, limit=200, **query):
    rows, query = [], query | {"limit": limit}
    while True:
        page = client.get("/api/v1/rating-list", query).json()
        rows += page["items"]
        if not page["next"]:
            return rows
        query["cursor"] = page["next"]


def recount(on, since):
    """Add each player's entries up from the start, where the site works back from today."""
    entries, rows = list(Entry.objects.select_related("game")), []
    for player in Player.objects.order_by("id"):
        theirs = [entry for entry in entries if entry.player_id == player.id]
        counted = [each for each in theirs if each.kind != "opening" and day_of_play(each) <= on]
        scores = [each.score for each in counted if each.kind == "game" and not each.game.voided]
        openings = [
            it for it in theirs if it.kind == "opening" and (scores or day_of_play(it) <= on)
        ]
        rating = max(100, 1200 + sum(each.change for each in openings + counted))
        games = len(scores) + sum(each.games for each in openings)
        if games or timezone.localdate(player.joined_at) <= on:
            rows.append(
                {
                    **{"name": player.username, "rating": rating, "games": games},
                    **{"provisional": games < 20, "band": bands.band_of(rating).name},
                    **{
                        "wins": scores.count(1),
                        "draws": scores.count(0.5),
                        "losses": scores.count(0),
                    },
                    "change": sum(each.change for each in counted if day_of_play(each) >= since),
                }
            )
    for row in rows:
        row["place"] = 1 + sum(other["rating"] > row["rating"] for other in rows)
    return sorted(rows, key=lambda row: row["place"])


@pytest.mark.parametrize(
    ("seed", "zone", "most_named"),
    [(1, "UTC", 100), (2, "Pacific/Auckland", 0), (3, "America/Lima", 0)],
)
def test_any_days_list_equals_a_recount(client, settings, monkeypatch, seed, zone, most_named):
    settings.TIME_ZONE = zone
    monkeypatch.setattr(rating_list, "MAX_NAMED", most_named)
    list(season(seed))
    assert {"game", "adjustment", "void"} <= set(Entry.objects.values_list("kind", flat=True))
    for ago in range(0, DAYS + 50, 7):
        on, since = days_ago(ago), days_ago(ago + 20 * (ago % 3))
        expected = recount(on, since)
        rows = [row | row["player"] for row in listed(client, limit=6, on=on, since=since)]
        assert [{key: row[key] for key in expected[0]} for row in rows] == expected, on
    # The season ends yesterday, so working back must give today's figures, with the peaks.
    assert listed(client, on=days_ago(1), since=days_ago(30)) == listed(client)
    assert listed(client, on=days_ago(0)) == listed(client)


@pytest.fixture
def club():
    """Three members who were imported today, and then two games from earlier years."""
    ada, ben, _ = member("Ada", 1600, 19), member("Ben"), member("Cyd", 1700)
    record(ada, ben, "0-1", date(2024, 3, 1))
    return record(ben, ada, "1-0", date(2025, 3, 1))


def figures(client, on, *keys, **query):
    rows = [row | row["player"] for row in listed(client, on=on, **query)]
    return [tuple(row[key] for key in keys) for row in rows]


def test_an_old_game_lists_its_players_from_their_opening_ratings(client, club):
    keys = ("name", "rating", "peak", "games", "provisional", "change")
    assert figures(client, "2024-02-29", *keys) == []
    assert figures(client, "2024-03-01", *keys) == [
        ("Ada", 1564, 1600, 20, False, -36),
        ("Ben", 1236, 1236, 1, True, 36),
    ]
    assert figures(client, "2024-04-01", "change") == [(0,), (0,)]
    assert figures(client, "2024-03-01", "change", since="2024-03-02") == [(0,), (0,)]


def test_a_void_reaches_back_to_its_game_and_an_adjustment_does_not(client, club):
    before = listed(client, on="2025-02-01")
    assert listed(client, on="2025-06-01") != before
    Void(club.id).apply(GROUNDS)
    Adjustment(club.white, 2000).apply(GROUNDS)
    assert listed(client, on="2025-06-01") == before


def test_someone_who_had_joined_but_had_no_opening_yet_is_at_the_start(client, club):
    Player.objects.named("Cyd").update(joined_at=start_of(date(2020, 1, 2)) - timedelta(seconds=1))
    assert figures(client, "2019-12-31", "name") == []
    assert figures(client, "2020-01-01", "name", "rating", "peak") == [("Cyd", 1200, 1200)]


def test_the_page_the_embed_and_both_files_give_that_days_list(client, club):
    for path in ("/rating-list", "/rating-list/embed"):
        shown = words(client.get(path, {"on": "2024-03-05", "since": days_ago(30)}))
        assert "1 Ada Intermediate 1564 20 −36 2 Ben Club beginner 1236? 1 +36" in shown
        assert "as it stood on 5 March 2024. The change is since 4 February 2024." in shown
    for path in ("/rating-list.csv", "/api/v1/rating-list.csv"):
        text = b"".join(client.get(path, {"on": "2024-03-05"})).decode("utf-8-sig")
        rows = [(row["name"], row["rating"]) for row in csv.DictReader(text.splitlines())]
        assert rows == [("Ada", "1564"), ("Ben", "1236")]


def test_the_page_sorts_and_narrows_by_that_days_figures(client, club):
    def names(**query):
        page = client.get("/rating-list", {"on": "2024-03-05", **query}).text
        return " ".join(re.findall(r'row">\d</th>.*?/players/(\w+)', page, re.S))

    Player.objects.named("Cyd").update(joined_at=start_of(date(2020, 1, 1)))
    Adjustment(club.white, 2000).apply(GROUNDS)
    assert [names(sort=order) for order in ("rating", "name", "games", "change")] == [
        *["Ada Ben Cyd"] * 3,
        "Ben Cyd Ada",
    ]
    assert names(played="yes") == "Ada Ben"


@pytest.mark.parametrize("on", [date.max, "2025-02-30", "soon"])
def test_a_future_or_malformed_day_is_refused(client, club, on):
    for path in ("/api/v1/rating-list", "/api/v1/rating-list.csv"):
        answer = client.get(path, {"on": on})
        assert (answer.status_code, answer.json()["field"]) == (422, "on")
    assert "errorlist" in client.get("/rating-list.csv", {"on": on}, follow=True).text
    assert "This is today’s list." in client.get("/rating-list/embed", {"on": on}).text


def test_the_earliest_day_is_empty_and_a_cursor_keeps_to_its_day(client, club):
    assert listed(client, on=date.min) == []
    assert "Nobody was on this list" in client.get("/rating-list", {"on": date.min}).text
    cursor = client.get("/api/v1/rating-list?on=2025-01-01&limit=1").json()["next"]
    answer = client.get("/api/v1/rating-list", {"on": "2025-01-02", "cursor": cursor})
    assert (answer.status_code, answer.json()["field"]) == (422, "cursor")
