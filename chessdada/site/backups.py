"""Backups. Each is a SQLite database of the whole site, whichever database the site runs on.

So a backup records its own migrations, and one from an older version is upgraded as it is restored.
"""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.loader import MigrationLoader

from chessdada.live.models import Lease
from chessdada.players.models import Player
from chessdada.wire.snapshot import snapshot

COPY = "copy"
ROWS_AT_ONCE = 1000


def back_up(file: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder, "backup")
        draft.touch(0o600)
        if connection.vendor == "sqlite":
            _copy_file(Path(connection.settings_dict["NAME"]), draft)
        else:
            with _attached(draft), snapshot():
                _copy_rows(DEFAULT_DB_ALIAS, COPY)
        # Browsers' sessions are signed with the key, and a guest has nothing else to be known by.
        with closing(sqlite3.connect(draft)) as backup, backup:
            backup.execute("DROP TABLE IF EXISTS secret_key")
            backup.execute("CREATE TABLE secret_key AS SELECT ? AS value", [settings.SECRET_KEY])
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(file)


def restore(file: Path) -> str | None:
    """Fill an empty site from a backup, and return the secret key that it was made under."""
    if Player.objects.exists():
        raise CommandError("This site has players. Restore into a new data folder or database.")
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        draft = Path(folder, "backup")
        _copy_file(file, draft)
        key = _check(draft)
        with _attached(draft):
            _copy_rows(COPY, DEFAULT_DB_ALIAS)
    return key


def _check(backup: Path) -> str | None:
    with closing(sqlite3.connect(backup)) as database:
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        if Player._meta.db_table not in tables:
            raise sqlite3.DatabaseError("it holds no ChessDada site")
        if database.execute("PRAGMA integrity_check").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it is damaged")
        applied = set(database.execute("SELECT app, name FROM django_migrations"))
        if applied - set(MigrationLoader(None).disk_migrations):
            raise sqlite3.DatabaseError("a newer version of ChessDada made it")
        if "secret_key" not in tables:
            return None
        return str(database.execute("SELECT value FROM secret_key").fetchone()[0])


def _copy_file(source: Path, target: Path) -> None:
    """SQLite's own online backup, which reads one moment and lets writers carry on."""
    with (
        closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as origin,
        closing(sqlite3.connect(target)) as copy,
    ):
        origin.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")  # One file, with no log beside it.


@contextmanager
def _attached(file: Path) -> Iterator[None]:
    """Have a SQLite file, migrated to this version, as the database `COPY`."""
    options = {"init_command": "PRAGMA synchronous=OFF"}  # It is only a draft.
    sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": options}
    connections.settings[COPY] = {**connection.settings_dict, **sqlite}
    try:
        call_command("migrate", database=COPY, verbosity=0)
        yield
    finally:
        connections[COPY].close()
        del connections[COPY], connections.settings[COPY]


def _copy_rows(source: str, target: str) -> None:
    """Replace everything in `target`, in one transaction. No process of the source comes along."""
    models = apps.get_models(include_auto_created=True)
    operations = connections[target].ops
    with transaction.atomic(target), connections[target].cursor() as cursor:
        for statement in operations.sql_flush(no_style(), [each._meta.db_table for each in models]):
            cursor.execute(statement)
        for model in models:
            rows = model._base_manager.using(source).iterator(ROWS_AT_ONCE)
            while model is not Lease and (batch := list(islice(rows, ROWS_AT_ONCE))):
                model._base_manager.using(target).bulk_create(batch)
        for statement in operations.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
