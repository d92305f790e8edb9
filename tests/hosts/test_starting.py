"""Starting where the disk or the database will not do."""

import re

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from chessdada.ops import assets, server
from tests.hosts.faults import run_with

STATIC_FILE = "site.css.gz"


def test_a_read_only_data_folder_is_named_in_one_line(served, tmp_path):
    site, data = served(), tmp_path / "data"
    assert site.run("check").returncode == 0  # It makes the folder and the key.
    result = run_with(site, "read_only", data, "serve", "--port", "0")
    assert (result.returncode, result.stdout) == (1, "")
    assert re.fullmatch(rf".+ write to {data}.*: Read-only file system\.\n", result.stderr)


@pytest.mark.parametrize("workers", ["1", "2"])
@pytest.mark.long
def test_no_room_for_static_files_is_said_in_one_line_and_leaves_no_draft(
    served, postgres, tmp_path, workers
):
    cluster = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": f"unix://{tmp_path}/none"}
    site = served(**cluster if workers == "2" else {})
    result = run_with(site, "full_at", STATIC_FILE, "serve", "--port", "0", "--workers", workers)
    static = tmp_path / "data" / "static"
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == f"CommandError: Cannot write to {static}: No space left on device.\n"
    assert [each for each in static.iterdir() if each.is_dir()] == []


def test_a_draft_of_the_static_files_that_a_kill_left_is_removed(settings, tmp_path):
    settings.STATIC_ROOT = tmp_path
    (tmp_path / ".x7k2" / "site").mkdir(parents=True)
    folder = assets.collect()
    assert [each for each in tmp_path.iterdir() if each.is_dir()] == [folder]


@pytest.mark.parametrize("app", ["games", "an_app_of_the_future"])
def test_a_newer_versions_database_is_refused(transactional_db, tmp_path, monkeypatch, app):
    monkeypatch.setattr(server.uvicorn.Server, "run", lambda *_: pytest.fail("It served."))
    recorder = MigrationRecorder(connection)
    recorder.record_applied(app, "0099_future")
    try:
        for command in (
            ["serve", "--port", "0"],
            ["migrate"],
            ["createsuperuser", "--noinput", "--username", "admin"],
            ["audit_ratings"],
            ["backup", tmp_path / "backup"],
            ["restore", __file__],
        ):
            with pytest.raises(CommandError, match="A newer version of ChessDada has upgraded"):
                call_command(*command)
    finally:
        recorder.record_unapplied(app, "0099_future")


def test_a_sqlite_that_is_too_old_is_refused_with_the_version_that_is_needed(served):
    result = run_with(served(DATABASE_URL=""), "with_sqlite", "3.34.1", "serve", "--port", "0")
    assert (result.returncode, result.stdout) == (1, "")
    assert "needs SQLite 3.35 or later, and this Python has 3.34.1" in result.stderr
