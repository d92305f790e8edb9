"""Upgrades the stored sites of earlier releases, and stops each upgrade on the way.

Without `--full`, only a few of the places to stop are tried.
"""

import itertools
import signal
import sqlite3
import sys
from contextlib import ExitStack, closing

import psycopg
import pytest

from tests.bench.servers import checkout_of
from tests.cluster.test_backups import succeed
from tests.harness.served import Served
from tests.hosts.faults import RECORDING, run_with
from tests.promises.store_site import answers, open_stored
from tests.promises.test_released_migrations import RELEASES
from tests.promises.test_stored_sites import as_far_as, known_of

DATABASES = ["sqlite", "postgresql"]
KILLED = -signal.SIGKILL


@pytest.fixture(scope="module")
def checkouts():
    with ExitStack() as stack:
        yield {name: stack.enter_context(checkout_of(commit)) for name, commit in RELEASES.items()}


@pytest.fixture
def old_site(served, postgres, checkouts, tmp_path):
    """Makes a site as a release left it. On PostgreSQL, that release itself fills the database."""
    numbers, templates = itertools.count(), {}

    def make(release, database="sqlite", **environment):
        file = open_stored(release, data := tmp_path / f"data{next(numbers)}")
        environment = {"CHESSDADA_DATA_DIR": str(data), "DATABASE_URL": "", **environment}
        if database == "postgresql":
            if release not in templates:
                templates[release] = postgres.new_database()
                program = [sys.executable, str(checkouts[release] / "manage.py")]
                old = served(program=program, **environment | {"DATABASE_URL": templates[release]})
                succeed(old, "restore", file)
            environment["DATABASE_URL"] = postgres.new_database(templates[release])
            file.unlink()
        site = served(**environment)
        site.data = data
        return site

    return make


def migrations_of(site):
    url = site.environment["DATABASE_URL"]
    connected = psycopg.connect(url) if url else sqlite3.connect(site.data / "chessdada.sqlite3")
    with closing(connected) as database:
        return set(database.execute("SELECT app, name FROM django_migrations").fetchall())


def check_is_whole(site, release):
    site.environment["CHESSDADA_AUDIENCE"] = "public"
    known = known_of(release)["answers"]
    assert as_far_as(answers(site.start(), known), known) == known
    site.kill()
    assert "The ledger is sound" in succeed(site, "audit_ratings")


def restored(site, backup):
    copy = Served(site.folder, DATABASE_URL="", CHESSDADA_DATA_DIR=f"{site.data}-restored")
    succeed(copy, "restore", backup)
    return copy


def check_its_backup_restores(site, release):
    (backup,) = (site.data / "backups").glob("*upgrade*.sqlite3")
    copy = restored(site, backup)
    try:
        check_is_whole(copy, release)
    finally:
        copy.kill()
        copy.close_clients()


@pytest.mark.parametrize("database", DATABASES)
@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.long
def test_an_upgrade_that_is_killed_at_any_migration_finishes_at_the_next_start(
    old_site, release, database, full
):
    if not full and (release, database) not in [("0.1", "postgresql"), ("0.2", "sqlite")]:
        pytest.skip("It is long, so the other two pairs run with --full.")
    stops = [("kill_before_the_commit_of", RECORDING)]
    if full:
        succeed(whole := old_site(release, database), "migrate")
        count = len(migrations_of(whole) - migrations_of(old_site(release, database)))
        assert count > 5
        stops += [("kill_before_recording_migration", number + 1) for number in range(count)]
        stops.append(("kill_after_the_commit_of", RECORDING))
    for stop in stops:
        site = old_site(release, database)
        before = migrations_of(site)
        assert run_with(site, *stop, "serve", "--port", "0").returncode == KILLED, stop
        assert (migrations_of(site) == before) != (stop[0] == "kill_after_the_commit_of")
        check_is_whole(site, release)
        check_its_backup_restores(site, release)


@pytest.mark.parametrize("database", DATABASES)
@pytest.mark.long
def test_a_site_that_release_0_2_left_half_upgraded_is_backed_up_and_rescued(
    old_site, checkouts, database, full
):
    if not full and database == "sqlite":
        pytest.skip("It is long, so SQLite is tried with --full.")
    # Release 0.2 has nine migrations that 0.1 lacks. The third drops a column.
    for number in range(1, 10) if full else [3]:
        site = old_site("0.1", database)
        stop = ("kill_before_recording_migration", number, "serve", "--port", "0")
        assert run_with(site, *stop, CHECKOUT=checkouts["0.2"]).returncode == KILLED
        succeed(site, "backup", site.data / "by hand")
        check_is_whole(site, "0.1")
        if full:
            check_its_backup_restores(site, "0.1")


@pytest.mark.parametrize(
    "command", [["serve", "--port", "0"], ["migrate"]], ids=["serve", "migrate"]
)
def test_a_site_that_cannot_be_backed_up_is_not_upgraded(old_site, command):
    site = old_site("0.2")
    before = migrations_of(site)
    result = run_with(site, "free_space_of", 10_000_000, *command)
    assert result.returncode == 1
    assert "not upgraded, because it must be backed up first" in result.stderr
    assert "the disk has 9.5 MB free" in result.stderr
    assert (migrations_of(site), list((site.data / "backups").iterdir())) == (before, [])


@pytest.mark.long
def test_an_upgrade_that_runs_out_of_disk_changes_nothing_and_finishes_later(old_site):
    site = old_site("0.1")
    before = migrations_of(site)
    result = run_with(site, "database_cannot_grow", "", "migrate")
    assert (result.returncode, "Upgrading the site" in result.stdout) == (1, True)
    assert result.stderr == "CommandError: The database cannot be used: database or disk is full\n"
    assert migrations_of(site) == before
    check_is_whole(site, "0.1")


def change(site, statement):
    with closing(sqlite3.connect(site.data / "chessdada.sqlite3")) as database, database:
        return database.execute(statement).fetchall()


def test_the_upgrade_closes_a_site_with_a_roster_and_says_so(old_site):
    site, known = old_site("0.2").start(), known_of("0.2")
    said = site.log.read_text()
    assert "closed to strangers, because it has imported members" in said
    assert "out until an admin keeps them: 3." in said
    registered = known["white"]["headers"]
    for headers in ({}, known["black"]["headers"], registered):
        assert site.call("GET", "/players/LucjaW", headers=headers).status_code == 401
    assert site.call("GET", f"/games/{known['live']}", headers=registered).status_code == 200
    dashboard = site.http.get(f"{site.url}/admin/", headers=site.sign_in("arbiter").cookie).text
    assert "The site is closed to strangers" in dashboard
    assert "3 people who registered themselves are shut out" in dashboard

    slips = "SELECT username FROM players_player WHERE slip_expires_on = date('now', '+90 days')"
    assert set(change(site, slips)) == {("old_hand",), ("LucjaW",)}
    listed = "SELECT DISTINCT kind, ended_at IS NULL FROM games_game WHERE NOT private"
    assert set(change(site, listed)) == {("recorded", False), ("live", True)}


@pytest.mark.parametrize(
    "statement",
    [
        "INSERT INTO players_club (id, name, guests, self_registration, chat, guest_chat, "
        "logo_version, members_only, notice, real_names) "
        "VALUES (1, 'Ely', 0, 1, 1, 1, '', 0, '', 'organisers')",
        "UPDATE players_player SET guest = 1 WHERE username IN ('old_hand', 'LucjaW')",
    ],
    ids=["a switch was changed", "nobody was imported"],
)
def test_the_upgrade_leaves_other_sites_open(old_site, statement):
    change(site := old_site("0.2"), statement)
    succeed(site, "migrate")
    assert change(site, "SELECT 1 FROM players_club WHERE members_only") == []
    assert change(site, "SELECT 1 FROM players_player WHERE shut_out") == []
