"""The backups that a site makes by itself, and what admins see of them."""

import re
import signal
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from shutil import disk_usage

import pytest
from django.db import connection

from chessdada.db import kept_backups, space
from chessdada.db.kept_backups import DAY, Backup
from chessdada.ops.backups import databases
from chessdada.players.models import Player
from tests.club.organising import words
from tests.cluster.test_backups import succeed
from tests.harness.clients import PASSWORD, SCHOLARS_MATE, eventually, submit
from tests.harness.services import Redis
from tests.harness.site import Site
from tests.hosts.faults import run_with

MONDAY = datetime(2026, 3, 2, 9, 0, tzinfo=UTC)
A_DAY_AND_A_BIT = 24 * 60 * 60 + 30


@pytest.fixture(autouse=True)
def folder(settings, tmp_path, monkeypatch):
    if connection.vendor == "postgresql":
        pytest.skip("The tests that need PostgreSQL start a site of their own on it.")
    monkeypatch.setattr(Site, "backing_up", True)
    settings.BACKUP_DIR = tmp_path / "kept"
    return settings.BACKUP_DIR


def games_in(backup):
    with closing(sqlite3.connect(backup.file)) as database:
        return database.execute("SELECT count(*) FROM games_game").fetchone()[0]


def plant(*backups):
    for backup in backups:
        backup.file.parent.mkdir(exist_ok=True)
        backup.file.touch()


def test_a_site_is_saved_within_a_minute_of_having_a_player_and_then_once_a_day(site, folder):
    site.skip(A_DAY_AND_A_BIT)
    assert kept_backups.stored() == []
    site.guest()
    site.wait(30)
    (first,) = kept_backups.stored()
    assert (first.file.stat().st_mode & 0o077, list(folder.iterdir())) == (0, [first.file])
    site.skip(23 * 60 * 60)
    site.restart()
    site.wait(30)
    assert kept_backups.stored() == [first]
    site.skip(60 * 60)
    assert len(kept_backups.stored()) == 2


@pytest.mark.long
def test_after_sixty_days_the_right_backups_remain_and_restore(site, served, tmp_path, full):
    site.skip(24 * 60 * 60 - site.clock.time / 1000 % (24 * 60 * 60))  # to midnight
    tal, euwe = site.member("Tal"), site.member("Euwe")
    made = []
    for _ in range(60):
        match = site.match(tal, euwe).play(SCHOLARS_MATE)
        match.white.close()
        match.black.close()
        site.skip(A_DAY_AND_A_BIT)
        made.append(kept_backups.stored()[-1])
    assert len(set(made)) == 60
    kept = kept_backups.stored()
    mondays = [backup for backup in made[:-7] if backup.made_at.weekday() == 0]
    assert kept == [*mondays[-4:], *made[-7:]]
    assert [games_in(backup) for backup in kept] == [made.index(backup) + 1 for backup in kept]
    for number, backup in enumerate(kept if full else kept[:1]):
        copy = served(CHESSDADA_DATA_DIR=str(tmp_path / f"copy{number}"))
        succeed(copy, "restore", backup.file)
        assert f"sound (players: 2, games: {games_in(backup)}," in succeed(copy, "audit_ratings")


def test_an_old_backup_that_windows_holds_open_goes_the_next_time(monkeypatch, caplog):
    first, held, spare, newest = (Backup(MONDAY + timedelta(minutes=n)) for n in range(4))
    plant(first, held, spare, newest)
    unlink = Path.unlink

    def unless_open(file, **options):
        if file == held.file:
            raise PermissionError(13, "Sharing violation", str(file))
        unlink(file, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", unless_open)
        kept_backups.prune(newest.made_at)
    assert kept_backups.stored() == [first, held, newest]
    assert held.file.name in caplog.text
    kept_backups.prune(newest.made_at)
    assert kept_backups.stored() == [first, newest]


def test_the_last_three_upgrades_are_kept_however_often_one_was_tried(folder, settings):
    upgrades = [Backup(MONDAY + day * DAY, count) for day, count in enumerate((30, 40, 50, 60))]
    retries = [Backup(MONDAY + 3 * DAY + timedelta(seconds=each), 60) for each in (2, 4, 6)]
    daily = [Backup(MONDAY + day * DAY) for day in range(400, 407)]
    from_a_wrong_clock = Backup(MONDAY + 9000 * DAY)
    plant(*upgrades, *retries, *daily, from_a_wrong_clock)
    (folder / "my own.sqlite3").touch()
    key, settings.SECRET_KEY = settings.SECRET_KEY, "another site's"
    plant(*(Backup(MONDAY + day * DAY) for day in range(20)))
    settings.SECRET_KEY = key

    kept_backups.prune(now := MONDAY + 408 * DAY)
    assert kept_backups.stored() == [*upgrades[1:3], retries[-1], *daily, from_a_wrong_clock]
    assert len(list(folder.iterdir())) == 11 + 1 + 20
    assert kept_backups.is_due(now)


def test_a_disk_that_is_nearly_full_is_left_to_the_site_and_the_dashboard_says_so(
    site, admin, folder, monkeypatch
):
    assert "There is no backup yet" in words(admin.get("/admin/"))
    with monkeypatch.context() as patch:
        room_for_one_copy = disk_usage(folder.parent)._replace(free=space.site_size() + 1_000_000)
        patch.setattr(space.shutil, "disk_usage", lambda _: room_for_one_copy)
        site.wait(30)
    assert list(folder.iterdir()) == []
    assert re.search("daily backup failed .+ the disk has .+ MB free", words(admin.get("/admin/")))
    site.wait(60)
    dashboard = words(admin.get("/admin/"))
    assert ("failed" in dashboard, "The latest backup is from" in dashboard) == (False, True)
    assert "keep a copy somewhere else" in dashboard


def test_a_damaged_copy_does_not_count_and_pushes_no_good_backup_out(
    site, admin, folder, monkeypatch
):
    plant(*(old := [Backup(MONDAY + day * DAY) for day in range(20)]))
    copy_file = databases.copy_file

    def copy_badly(source, copy):
        copy_file(source, copy)
        copy.executescript(
            "PRAGMA writable_schema=ON;"
            "UPDATE sqlite_master SET sql = replace(sql, '\"rating\" DESC', '\"wins\" DESC');"
        )

    monkeypatch.setattr(databases, "copy_file", copy_badly)
    site.wait(30)
    assert (kept_backups.stored(), len(list(folder.iterdir()))) == (old, 20)
    assert "it is damaged" in words(admin.get("/admin/"))


def test_a_superuser_downloads_a_backup_by_giving_their_password(site, admin):
    site.wait(30)
    (backup,) = kept_backups.stored()
    assert "Keep a copy somewhere other than the server" in admin.get("/admin/backups/").text
    for fields, cause in (
        ({"password": "a guess"}, "That is not your password."),
        ({}, "That is not your password."),
        ({"password": PASSWORD, "backup": "../secret_key"}, "no longer kept"),
    ):
        assert cause in submit(admin, "/admin/backups/", **fields).text
    sent = submit(admin, "/admin/backups/", password=PASSWORD, backup=backup.file.name)
    assert sent.content == backup.file.read_bytes()
    assert sent.headers["Content-Disposition"] == f'attachment; filename="{backup.file.name}"'
    assert "no-store" in sent.headers["Cache-Control"]


def test_a_download_has_the_latest_changes_and_pushes_out_no_other_days_backup(site, admin):
    plant(
        *(
            week := [
                Backup(datetime.now(UTC).replace(microsecond=0) - day * DAY)
                for day in range(6, -1, -1)
            ]
        )
    )
    for games in (1, 2):
        site.match().play(SCHOLARS_MATE)
        site.wait(2)
        sent = submit(admin, "/admin/backups/", password=PASSWORD, backup="")
        *earlier, newest = kept_backups.stored()
        assert (earlier, games_in(newest), sent.content) == (week, games, newest.file.read_bytes())


def test_the_erase_page_says_when_the_last_backup_that_holds_someone_goes(site, admin):
    now = datetime.now(UTC)
    plant(Backup(now - 9 * DAY, 40))  # Tal had not joined yet.
    page = f"/admin/players/player/{Player.objects.create_user('Tal').id}/erase/"
    assert "keeps no backup that holds them" in words(admin.get(page))
    plant(holding := Backup(now + timedelta(minutes=1), 50))
    site.wait(30)
    site.skip(2 * A_DAY_AND_A_BIT)
    (last,) = (backup for backup in kept_backups.stored() if backup.migrations is None)
    said = words(admin.get(page))
    assert (said.count("before the upgrade on"), holding.file.name in said) == (1, True)

    promised = re.search(r"will be deleted by (\d+ \w+ \d+)", said)[1]
    while last in kept_backups.stored():
        site.skip(24 * 60 * 60 + 1)
    assert promised == f"{kept_backups.stored()[-1].made_at:%-d %B %Y}"


@pytest.mark.parametrize("then", [["backup", "elsewhere"], ["serve", "--port", "0"]], ids=str)
def test_the_copy_that_a_killed_backup_left_is_removed(migrated, tmp_path, then):
    site, stick = migrated(), tmp_path / "stick"
    succeed(site, "createsuperuser", "--noinput", "--username", "admin")
    killed = run_with(site, "kill_at", "os.rename .draft", "backup", stick / "copy.sqlite3")
    assert killed.returncode == -signal.SIGKILL
    assert [file.stat().st_size > 100_000 for file in stick.iterdir()] == [True]
    if then[0] == "serve":
        site.start()
    else:
        succeed(site, *then)
    assert list(stick.iterdir()) == []


@pytest.mark.long
def test_several_processes_on_postgresql_save_one_backup_between_them(served, postgres, tmp_path):
    """They have folders of their own, as on two machines. It takes the real clock's 20 seconds."""
    with Redis() as redis:
        shared = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        sites = [served(**shared, CHESSDADA_BACKUP_DIR=f"machine{each}") for each in (1, 2)]
        for site in sites:
            site.launch()
        for site in sites:
            site.until_up()
        sites[0].match().play(SCHOLARS_MATE)
        eventually(lambda: any("Saved a backup" in s.log.read_text() for s in sites), 60)
    (backup,) = (file for each in tmp_path.glob("machine*") for file in each.iterdir())
    copy = served(DATABASE_URL="", CHESSDADA_DATA_DIR=str(tmp_path / "copy"))
    succeed(copy, "restore", backup)
    assert "sound (players: 2, games: 1, entries: 2)" in succeed(copy, "audit_ratings")
