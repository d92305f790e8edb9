import logging
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import connections
from django.db.backends.signals import connection_created
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from chessdada.players.models import Player
from ratings.models import Entry
from tests.harness.clients import FOOLS_MATE


def test_a_guest_with_no_games_is_removed_after_30_idle_days(site):
    idle, recent, scripted, member = site.guest(), site.guest(), site.guest(), site.member("Tal")
    played = site.match(room="casual").play(FOOLS_MATE).people.values()
    adjusted = site.rated(1300)
    site.restart(down_for=3600)
    site.restart(down_for=1801)
    Player.objects.update(seen_at=timezone.now() - timedelta(days=30, seconds=1))
    Player.objects.named(recent.name).update(seen_at=timezone.now() - timedelta(days=29, hours=23))
    Session.objects.update(expire_date=timezone.now())
    assert scripted.profile

    site.restart()
    kept = {each.name for each in (recent, scripted, member, adjusted, *played)}
    assert set(Player.objects.values_list("username", flat=True)) == kept
    assert (idle.call("GET", "/me").status_code, Session.objects.count()) == (401, 0)


def test_metrics_need_the_token_and_count_what_happens(site, settings):
    def scrape(token):
        return site.http.get(
            f"{site.url}/metrics", headers={"Authorization": f"Bearer {token}".strip()}
        )

    assert scrape("").status_code == 403
    settings.METRICS_TOKEN = "a long secret"
    assert scrape("a wrong one").status_code == 403

    site.match().play("e4 e5")
    families = text_string_to_metric_families(scrape("a long secret").text)
    values = {
        family.name.removeprefix("chessdada_"): family.samples[0].value for family in families
    }
    assert (
        values.items()
        >= {"healthy": 1, "sockets": 2, "decisions": 4, "site_games": 1, "site_players": 2}.items()
    )


def test_the_log_tells_of_results_corrections_and_outages_in_plain_lines_that_name_nobody(
    site, caplog
):
    caplog.set_level(logging.INFO)
    match = site.match(site.member("Tal"), site.member("Petrosian")).play(FOOLS_MATE)
    site.adjust(match.people["white"], 1200)
    site.restart(down_for=12)
    ours = [
        record.message
        for record in caplog.records
        if record.name.startswith(("chessdada", "games", "ratings"))
    ]
    assert ours == [
        f"Game {match.id}: 0-1 checkmate.",
        f"Correction: adjustment (entries: 1, from {Entry.objects.last().id}).",
        "Back after 12.0 s out of service; no clock ran.",
    ]


def test_an_error_page_keeps_no_database_connection(site, monkeypatch):
    """On PostgreSQL, a few that did would leave none for any other page."""
    if connections["default"].vendor == "sqlite":  # It keeps its connections on purpose.
        monkeypatch.setitem(connections.settings["default"], "CONN_MAX_AGE", 0)

    def note(connection, **_):
        opened.append(connection)

    opened, staff = [], site.member("Tal")
    Player.objects.update(is_staff=True)
    connection_created.connect(note)
    for path, status in {"/nothing": 404, "/players/nobody": 404, "/admin/void/": 403}.items():
        assert site.http.get(site.url + path, headers=staff.cookie).status_code == status
    assert opened
    assert [each for each in opened if each.connection] == []


def test_a_form_that_is_too_large_gets_a_page(site):
    response = site.http.post(f"{site.url}/register", data={"name": "x" * 70_000})
    assert (response.status_code, "at most 64 KiB. Go back" in response.text) == (413, True)
    assert response.headers["Content-Type"].startswith("text/html")
