"""Restoring from a bad file, from a network path, and with a kill on the way."""

import signal
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath

import psycopg
import pytest
from django.core.management import CommandError, call_command
from django.db import connections

from chessdada.db.aliases import BACKUP
from chessdada.ops.backups import restoring
from chessdada.players.models import Player
from tests.cluster.test_backups import succeed
from tests.harness.clients import SCHOLARS_MATE
from tests.harness.served import Served
from tests.hosts.faults import run_with

PLAYERS = 'INSERT INTO "players_player"'


@pytest.fixture(scope="session")
def backup(tmp_path_factory):
    """The backup of a site with two players, a finished game and a failed sign-in."""
    site = Served(tmp_path_factory.mktemp("backup"), CHESSDADA_RATE_LIMITS="on", DATABASE_URL="")
    try:
        site.start().match().play(SCHOLARS_MATE)
        site.call("POST", "/sessions", json={"name": "nobody", "password": "wrong"})
        succeed(site, "backup", "backup")
    finally:
        site.kill()
        site.close_clients()
    return site.folder / "backup"


@pytest.fixture
def empty_site(transactional_db, settings, tmp_path, django_db_blocker):
    """Lets a test restore in its own process."""
    settings.DATA_DIR = tmp_path
    # Django would make a test database for an alias that a test declares, and blocks any other.
    blocked, connections[BACKUP] = connections[BACKUP], connections.create_connection(BACKUP)
    with django_db_blocker.unblock():
        yield
    connections[BACKUP] = blocked


@pytest.mark.long
def test_a_backup_that_is_cut_short_anywhere_is_refused(empty_site, backup, tmp_path):
    whole, cut = backup.read_bytes(), tmp_path / "cut"
    for missing in (1, 2, 30, 60, 61, 4095, 4096, 4097, len(whole) // 2, len(whole) - 1):
        cut.write_bytes(whole[:-missing])
        with pytest.raises(CommandError, match="cannot be restored"):
            call_command("restore", cut)
    key = (backup.parent / "data" / "secret_key").read_bytes().strip()
    cut.write_bytes(whole.replace(key[-10:], bytes(10)))
    with pytest.raises(CommandError, match="its secret key is damaged"):
        call_command("restore", cut)
    assert not Player.objects.exists()


def test_a_backup_is_restored_from_a_windows_network_path(empty_site, backup, tmp_path):
    class OnAServer(type(Path())):
        def resolve(self):
            return PureWindowsPath(f"/{self}")  # Linux reads //tmp/folder as /tmp/folder.

    file = OnAServer(tmp_path, "Zoë’s #1 100%.sqlite3")
    file.write_bytes(backup.read_bytes())
    assert file.resolve().drive.startswith("\\\\")
    restoring.restore(file)
    assert Player.objects.count() == 2


def players_in(site):
    url = site.environment["DATABASE_URL"]
    file = site.folder / "data" / "chessdada.sqlite3"
    with closing(psycopg.connect(url) if url else sqlite3.connect(file)) as database:
        return database.execute("SELECT count(*) FROM players_player").fetchone()[0]


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
@pytest.mark.long
def test_a_killed_restore_is_all_or_nothing_and_can_be_run_again(
    served, postgres, backup, tmp_path, database
):
    (temporary := tmp_path / "temporary").mkdir()
    url = postgres.new_database() if database == "postgresql" else ""
    site = served(DATABASE_URL=url, TMPDIR=str(temporary), SQLITE_TMPDIR=str(temporary))
    key = (backup.parent / "data" / "secret_key").read_text()

    def kill(*fault):
        result = run_with(site, *fault, "restore", backup)
        assert result.returncode == -signal.SIGKILL, result.stderr
        files = {file.name.split("-")[0] for file in tmp_path.rglob("*") if file.is_file()}
        assert files <= {"chessdada.sqlite3", "secret_key", "serve.lock"}

    kill("kill_after_the_commit_of", 'CREATE TABLE "players_player"')
    kill("kill_before_the_commit_of", PLAYERS)
    assert players_in(site) == 0
    kill("kill_after_the_commit_of", PLAYERS)
    assert (players_in(site), (tmp_path / "data" / "secret_key").read_text()) == (2, key)
    assert "Restored (players: 2, games: 1, entries: 2)" in succeed(site, "restore", backup)


def test_a_restore_whose_key_cannot_be_stored_stores_no_rows(empty_site, backup, tmp_path):
    (tmp_path / "secret_key").mkdir()
    with pytest.raises(CommandError, match="cannot be restored: Is a directory"):
        call_command("restore", backup)
    assert not Player.objects.exists()
    assert list(tmp_path.glob("secret_key?*")) == []
