"""On macOS, only `F_FULLFSYNC` takes a write past the drive's cache."""

import fcntl
import os

from django.db.utils import ConnectionHandler

from chessdada.ops import environment


def test_sqlite_is_told_to_use_it(tmp_path, monkeypatch, django_db_blocker):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    connection = ConnectionHandler({"default": environment.database(tmp_path)})["default"]
    with django_db_blocker.unblock(), connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
    connection.close()


def test_the_secret_key_is_flushed_with_it(tmp_path, monkeypatch):
    calls = []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda file, what: calls.append((os.fstat(file), what)))
    environment.secret_key(tmp_path)
    key = (tmp_path / "secret_key").stat()
    assert [(file.st_ino, file.st_size, what) for file, what in calls] == [
        (key.st_ino, key.st_size, 51)
    ]
