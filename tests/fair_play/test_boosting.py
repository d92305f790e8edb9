import html
import re
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.test import Client
from django.urls import resolve
from django.utils import timezone

from chessdada.fair_play import boosting, boosting_cases
from chessdada.ops.demo import season
from chessdada.players.models import Player
from games.models import Game
from ratings.corrections import CONSOLE, Grounds, Void
from tests.fair_play import histories
from tests.harness.clients import SCHOLARS_MATE

REPORT = "/admin/boosting/"


def thrown(site, winner, loser, **table):
    match = site.match(winner, loser, **table).play("e4 e5 Nf3")
    match.black.ask("game.resign", game=match.id)
    match.white.close()
    match.black.close()
    return match.id


def offered_for_voiding(page):
    links = re.findall(r'href="/admin/void/\?([^"]+)"', page)
    return [html.unescape(link).removeprefix("game=").split("&game=") for link in links]


def test_planted_rings_are_found_and_honest_players_are_seldom_flagged(full):
    found, flagged = histories.measure(range(1000, 1500 if full else 1040))
    assert histories.rate(found[kind] for kind in histories.PLAIN) >= 0.95
    assert histories.rate(found.values()) >= 0.65
    assert histories.rate(flagged.values()) <= 0.01
    assert histories.rate([flagged["daily friend"]]) <= 0.025
    assert max(histories.rate([count]) for count in flagged.values()) <= 0.2


def test_a_burst_stands_out_in_a_long_history_and_drags_no_later_game_in():
    lengths = [70] * 100 + [6] * 5 + [70] * 4 + [20] + [70] * 100
    games = [
        boosting.Record(str(number), 1, 2, 1200, 1200, 50, 50, "1-0", "resignation", plies)
        for number, plies in enumerate(lengths)
    ]
    assert boosting.find(games) == [(boosting.Pattern.PAIR, (1, 2), games[100:105], 210)]


def test_the_report_shows_the_evidence_until_the_games_are_voided(site, admin):
    magpie, duck = site.member("Magpie"), site.member("Duck")
    thrown(site, magpie, duck, room="casual")
    site.match().play(SCHOLARS_MATE)
    site.match().play("e4 e5")
    games = [thrown(site, magpie, duck) for _ in range(3)]
    assert "Nothing stands out" in admin.get(REPORT).text

    games.append(thrown(site, magpie, duck))
    gained = magpie.profile["rating"] - 1200
    page = admin.get(REPORT).text
    assert offered_for_voiding(page) == [games]
    assert f"Magpie <b>+{gained}</b>" in page
    assert page.count("<td>2 moves</td>") == page.count("1-0, resignation") == 4
    assert all(f"/admin/games/game/{game}/change/" in page for game in games)

    Game.objects.update(started_at=timezone.now() - timedelta(days=31))
    assert offered_for_voiding(admin.get(REPORT).text) == []
    (offered,) = offered_for_voiding(admin.get(REPORT, params={"days": 32}).text)
    assert set(offered) == set(games)
    Void(*games).apply(Grounds(CONSOLE, "Thrown"))
    assert "Nothing stands out" in admin.get(REPORT, params={"days": 32}).text


def test_an_inspector_sees_the_report_but_is_not_offered_the_void(site):
    inspector, duck = site.member("Inspector"), site.member("Duck")
    for _ in range(4):
        thrown(site, inspector, duck)
    Player.objects.named("Inspector").update(is_staff=True)
    assert site.http.get(site.url + REPORT, headers=inspector.cookie).status_code == 403
    may_look = Permission.objects.get(codename="view_entry")
    Player.objects.named("Inspector").get().user_permissions.add(may_look)
    page = site.http.get(site.url + REPORT, headers=inspector.cookie).text
    assert "Repeated short or thrown games" in page
    assert offered_for_voiding(page) == []


def test_a_bad_period_is_named_and_not_reported_as_clean(admin):
    for days in ("", "0", "367", "9" * 30, "1.5", "\0", '"><script>'):
        page = admin.get(REPORT, params={"days": days}).raise_for_status().text
        assert "a whole number of days, from 1 to 366" in page
        assert "Nothing stands out" not in page
        assert '"><script>' not in page


def test_the_report_reads_while_another_writer_holds_the_lock(transactional_db, rf):
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite has one write lock.")
    request = rf.get(REPORT)
    request.user = Player.objects.create_superuser("admin")
    request.session = Client().session
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert "Nothing stands out" in resolve(REPORT).func(request).render().text


def test_each_pattern_is_found_in_the_demo(db):
    season.play(games=20)
    findings = boosting.find(boosting_cases.records(timezone.now() - timedelta(days=30)))
    headings = {
        finding.pattern: [player.username for player, _ in boosting_cases.case_for(finding).players]
        for finding in findings
    }
    assert headings == {
        "pair": ["PointMagpie", "DecoyDuck"],
        "feeding": ["PointMagpie"],
        "losing_run": ["BlitzBeetle"],
    }
