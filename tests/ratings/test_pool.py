"""The figures on the health of the ratings, and the stored sums behind them."""

import statistics
from collections import Counter
from datetime import date

import chess.pgn
import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chessdada.club.erasing import erasure
from chessdada.players import bands
from chessdada.players.groups.authority import CONSOLE
from chessdada.players.models import Player
from chessdada.players.sign_in import personal_tokens
from games.recording import PlayedGame
from ratings.corrections import Adjustment, Void
from ratings.models import Entry, Kind, PoolProgress
from ratings.pool import findings, report, summing
from ratings.pool.people import Left
from ratings.recorded import Batch
from tests.club.organising import enrol, words
from tests.harness.clients import eventually
from tests.harness.data import DATA, needs_data
from tests.ratings.results import GROUNDS, command, member, play
from tests.ratings.seasons import DAYS, day_of_play, days_ago, record, season


@pytest.fixture(autouse=True)
def no_rests(monkeypatch):
    monkeypatch.setattr(summing.pacing, "LONGEST_REST", 0)


def pool(since=None):
    return report.pool(CONSOLE, since)


def record_many(white, black, results):
    games = [PlayedGame(white.id, black.id, each, days_ago(1), again=True) for each in results]
    list(Batch(games).apply(None))


def check_against_the_ledger(since):
    found, everything = pool(since), list(Entry.objects.select_related("game"))
    entries = [entry for entry in everything if day_of_play(entry) >= since]
    rated = [entry for entry in entries if entry.kind == "game"]
    whites = [it for it in rated if it.player_id == it.game.white_id and not it.game.voided]
    errors = [(each.score - each.expected) ** 2 for each in whites]
    assert found.games == len(whites) == sum(band.games for band in found.calibration)
    assert found.players == len({each.player_id for each in rated if not each.game.voided})
    assert found.brier == (pytest.approx(statistics.mean(errors)) if errors else None)
    for band in found.calibration:
        games = [each for each in whites if band.band_from <= each.expected < band.band_to]
        expected = statistics.mean(each.expected for each in games)
        margin = 1.96 * sum(it.expected * (1 - it.expected) for it in games) ** 0.5 / len(games)
        assert (band.games, band.expected, band.scored, band.low, band.high) == pytest.approx(
            (
                *(len(games), expected, statistics.mean(each.score for each in games)),
                *(max(0, expected - margin), min(1, expected + margin)),
            ),
            abs=1e-8,
        )

    exact = [each.k * (each.score - each.expected) for each in rated]
    by_kind = Counter()
    for entry in entries:
        by_kind[entry.kind] += entry.change
    assert found.points.total == sum(by_kind.values())
    assert vars(found.points.by_cause) == {
        "unequal_k": round(sum(exact)),
        "rounding": sum(map(round, exact)) - round(sum(exact)),
        "floor": by_kind["game"] - sum(map(round, exact)),
        "openings": by_kind["opening"],
        "corrections": sum(by_kind[kind] for kind in ("adjustment", "undo", "void", "refund")),
    }

    months = {entry: f"{day_of_play(entry):%Y-%m}" for entry in everything}
    played = [entry for entry in everything if entry.kind == "game" and not entry.game.voided]
    expected_months = []
    for month in sorted({months[each] for each in played if months[each] >= f"{since:%Y-%m}"}):
        counted = [each for each in everything if months[each] <= month or each.kind == "opening"]
        ratings = [
            max(100, 1200 + sum(each.change for each in counted if each.player_id == player))
            for player in {each.player_id for each in played if months[each] == month}
        ]
        in_bands = Counter(bands.band_of(rating).name for rating in ratings)
        expected_months.append((month, len(ratings), statistics.median(ratings), in_bands))
    assert [
        (each.month, each.active, each.median, Counter(each.bands)) for each in found.months
    ] == expected_months


@pytest.mark.parametrize(("seed", "zone"), [(1, "UTC"), (4, "Pacific/Auckland")])
def test_the_figures_equal_a_recount_however_the_sums_were_added(
    db, settings, monkeypatch, seed, zone
):
    settings.TIME_ZONE = zone
    monkeypatch.setattr(summing, "ENTRIES_AT_ONCE", 7)
    for step, _ in enumerate(season(seed, steps=200)):
        if step % 40 == 0:
            check_against_the_ledger(days_ago(DAYS))
    for ago in range(0, DAYS + 60, 13):
        check_against_the_ledger(days_ago(ago))
    settings.TIME_ZONE = "America/Lima"
    for ago in range(1, DAYS, 17):
        check_against_the_ledger(days_ago(ago))


@needs_data
@pytest.mark.long
def test_a_real_league_equals_an_independent_calculation(db):
    ratings, games, errors = Counter(), Counter(), []
    with (file := DATA / "games" / "league_rapid.pgn").open() as text:
        while tags := chess.pgn.read_headers(text):
            white, black = tags["White"], tags["Black"]
            expected = 1 / (1 + 10 ** ((ratings[black] - ratings[white]) / 400))
            errors.append(error := {"1-0": 1, "0-1": 0}.get(tags["Result"], 0.5) - expected)
            for name, surprise in ((white, error), (black, -error)):
                ratings[name] += round((40 if games[name] < 20 else 32) * surprise)
                games[name] += 1
    Player.objects.bulk_create(Player(username=name) for name in games)
    command("import_results", file)
    found = pool()
    assert found.brier == pytest.approx(statistics.mean(error**2 for error in errors))
    assert (found.games, round(found.brier, 3)) == (2824, 0.194)
    assert found.points.total == sum(ratings.values()) == -194


def test_an_entry_that_is_committed_after_a_later_one_is_counted_once(db):
    def adjust(id, points):
        figures = {"before": 1200, "change": points, "after": 1200 + points, "games": 0}
        Entry.objects.create(id=id, player=tal, kind=Kind.ADJUSTMENT, **figures)
        return pool().points.total

    tal = member("Tal")
    totals = [adjust(id, points) for id, points in ((10, 1), (20, 2), (15, 4), (21, 8), (14, 16))]
    assert totals == [1, 3, 7, 15, 31]


def test_of_two_processes_that_sum_the_same_entries_only_one_stores_them(db):
    play(tal := member("Tal"), euwe := member("Euwe"))
    slower = summing.prepare()
    play(tal, euwe)
    assert summing.store(summing.prepare())
    assert not summing.store(slower)
    assert summing.prepare() is None
    assert pool().games == 2


def test_a_running_site_keeps_the_sums_so_that_a_visit_only_reads(site):
    game = play(member("Tal"), member("Euwe"))
    site.wait(summing.INTERVAL_MS / 1000 + 1)
    last = game.entries.latest("id").id
    eventually(PoolProgress.objects.filter(last_entry=last).exists)
    with CaptureQueriesContext(connection) as queries:
        assert pool().games == 1
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_guests_and_departed_players_leave_their_points_behind(db):
    stayer, guest, erased, idle = (member(name) for name in ("Stayer", "Visitor", "Gone", "Idle"))
    Player.objects.filter(id=guest.id).update(guest=True)
    record(stayer, idle, "0-1", days_ago(91))
    lost = [-play(stayer, each).entries.get(player=each).change for each in (guest, erased)]
    Void(play(stayer, guest).id).apply(GROUNDS)
    Adjustment(erased, 2000).apply(GROUNDS)
    before = pool()
    erasure.erase(Player.objects.create_superuser("admin"), erased.id)
    after = pool()
    assert (before.left_behind.departed, after.points) == (Left(1, -20), before.points)
    assert after.left_behind.guests == Left(1, lost[0])
    assert after.left_behind.departed == Left(2, lost[1] - 20)
    assert pool(days_ago(90)).left_behind.departed == Left(1, lost[1])


def test_a_player_whose_latest_games_are_all_voided_still_counts(db):
    record(tal := member("Tal"), euwe := member("Euwe"), "1-0", days_ago(200))
    record_many(tal, euwe, ["1-0"] * 25)
    Void(*tal.entries.order_by("id").values_list("game", flat=True)[1:]).apply(GROUNDS)
    assert (pool().games, pool().players, pool().left_behind.departed) == (1, 2, Left(2, 0))


@pytest.fixture
def classes(db):
    """Two members of 5B who play only each other, and two of other classes who do the same."""
    ada, ben = enrol("Ada", "", "5B"), enrol("Ben", "", "5B")
    record_many(ada, ben, ["1-0", "0-1"] * 10)
    assert pool().isolated_groups == []  # There is nobody else to play.
    cyd, dot = enrol("Cyd", "", "6A"), enrol("Dot", "", "6B")
    record_many(cyd, dot, ["1-0", "0-1"] * 10)
    return ada, cyd


def test_a_group_is_isolated_until_it_plays_others(classes, admin_client):
    shown = words(admin_client.get("/admin/pool/"))
    assert "Against others 5B 2 40 0" in shown
    assert [vars(each) for each in pool().isolated_groups] == [
        {"slug": "5b", "name": "5B", "players": 2, "results": 40, "against_others": 0}
    ]
    assert pool(days_ago(0)).isolated_groups == []
    for _ in range(4):
        record(*classes, "1-0", days_ago(0))
    assert pool().isolated_groups == []


def test_the_route_is_for_an_admin_who_may_view_the_ledger_and_for_no_personal_token(site, classes):
    ada, rows = site.sign_in("Ada"), Player.objects.named("Ada")
    rows.update(is_staff=True)
    assert ada.call("GET", "/pool").status_code == 403
    classes[0].user_permissions.add(Permission.objects.get(codename="view_entry"))
    answer = ada.call("GET", "/pool").raise_for_status().json()
    assert sum(answer["points"]["by_cause"].values()) == answer["points"]["total"]
    assert [each["name"] for each in answer["isolated_groups"]] == ["5B"]
    assert ada.call("GET", "/pool?since=soon").json()["field"] == "since"
    token = personal_tokens.make_personal(classes[0], "Charts", ["challenge:read"])
    site.http.cookies.clear()
    assert (
        site.call("GET", "/pool", headers={"Authorization": f"Bearer {token}"}).status_code == 403
    )
    rows.update(is_staff=False)
    assert ada.call("GET", "/pool").status_code == 403


@pytest.mark.parametrize(
    ("scored", "verdict"),
    [(0.26, "The ratings predict"), (0.15, "Players differ more"), (0.4, "The ratings exaggerate")],
)
def test_the_opening_sentences_judge_the_favourites(db, scored, verdict):
    band = report.Calibration(0.2, 0.3, 500, 0.25, scored, 0.21, 0.29)
    figures = vars(pool()) | {"games": 500, "calibration": [band]}
    headline, said, *_ = findings.sentences(report.Pool(**figures))
    assert ("nothing needs doing" in headline) == (verdict == "The ratings predict")
    assert said.startswith(verdict)
    assert f"expected to score 75% and scored {1 - scored:.0%}" in said


@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        (40, "not pushing"),
        (200, "100 for each player, which pushes the ratings up"),
        (-200, "removed 200 points"),
    ],
)
def test_the_opening_sentences_judge_the_points_without_the_openings(db, change, verdict):
    record_many(tal := member("Tal", 2000, 20), member("Euwe", 2000, 20), ["1/2-1/2"] * 100)
    Adjustment(tal, 2000 + change).apply(GROUNDS)
    assert verdict in findings.sentences(pool())[2]


def test_the_page_says_when_there_are_too_few_games(admin_client):
    def shown(**query):
        return words(admin_client.get("/admin/pool/", query))

    assert "nothing to judge yet" in shown()
    record_many(tal := member("Tal"), euwe := member("Euwe"), ["1-0", "0-1"] * 49)
    assert "too few games to tell" in shown()
    record_many(tal, euwe, ["1-0", "0-1"])
    assert "too few games to tell" not in shown()
    assert "Too few games had a clear favourite" in shown(since=date.min)
    assert "nothing to judge yet" in shown(since=date.max)
    assert "Enter a valid date" in shown(since="soon")
