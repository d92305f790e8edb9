"""Makes and restores backups. Each is a SQLite file, whichever database the site runs on.

So a backup records its own migrations, and one from an older version is upgraded as it is restored.
"""

import json
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from urllib.parse import urlsplit

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import Model

from chessdada.db import versions
from chessdada.db.aliases import BACKUP
from chessdada.db.snapshot import snapshot
from chessdada.live.models import Lease
from chessdada.ops import disk, environment
from chessdada.players.models import Player

ROWS_AT_ONCE = 1000


def back_up(file: Path) -> None:
    """Save the site to a file that only its owner can read. It appears whole or not at all."""
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder, "backup")
        draft.touch(0o600)
        with closing(sqlite3.connect(draft)) as backup:
            if connection.vendor == "sqlite":
                _copy_file(Path(connection.settings_dict["NAME"]), backup)
            else:
                _copy_from_postgresql(backup)
        # Browsers' sessions are signed with the key, and a guest has nothing else to be known by.
        with closing(sqlite3.connect(draft)) as backup, backup:
            backup.execute("DROP TABLE IF EXISTS secret_key")
            backup.execute("CREATE TABLE secret_key AS SELECT ? AS value", [settings.SECRET_KEY])
        disk.replace(draft, file)


def restore(file: Path) -> str | None:
    """Fill an empty site from a backup, and return the secret key that it was made under.

    The rows' commit is the last step, so they are never there without their key. Before it the
    site has no players, so nobody depends on the key. Restoring the same backup again succeeds.
    """
    with _temporary_database() as copy:
        _copy_file(file, copy)
        _check(file, copy)
        key = _secret_key(copy)
        call_command("migrate", database=BACKUP, verbosity=0)
        is_empty = not Player.objects.exists()
        if not is_empty and not _same_rows(BACKUP, DEFAULT_DB_ALIAS):
            raise CommandError("This site has players. Restore into a new data folder or database.")
        with transaction.atomic():
            if is_empty:
                _copy_rows(BACKUP, DEFAULT_DB_ALIAS)
                connection.check_constraints()  # A bad row must fail before the key is replaced.
            if key and key != settings.SECRET_KEY:
                environment.replace_secret_key(settings.DATA_DIR, key)
    return key


def _check(file: Path, copy: sqlite3.Connection) -> None:
    """Raise `sqlite3.DatabaseError` unless the file is a whole backup that we can restore."""
    if not _has_table(copy, Player._meta.db_table):
        raise sqlite3.DatabaseError("it holds no ChessDada site")
    # SQLite notices a missing page, but fills a partial one with zeros.
    if file.stat().st_size % copy.execute("PRAGMA page_size").fetchone()[0]:
        raise sqlite3.DatabaseError("it is incomplete")
    if copy.execute("PRAGMA integrity_check").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("it is damaged")
    if versions.is_newer(BACKUP):
        raise sqlite3.DatabaseError("a newer version of ChessDada made it")


def _secret_key(copy: sqlite3.Connection) -> str | None:
    """Return the secret key that a backup holds, or None if it has none."""
    if not _has_table(copy, "secret_key"):
        return None
    row = copy.execute("SELECT value FROM secret_key").fetchone()
    if row is None or "\0" in row[0]:
        raise sqlite3.DatabaseError("its secret key is damaged")
    return str(row[0])


def _has_table(database: sqlite3.Connection, name: str) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchone())


def _copy_file(source: Path, copy: sqlite3.Connection) -> None:
    """Run SQLite's own online backup, which reads one moment and lets writers carry on."""
    # SQLite refuses a URI with a host, so a Windows network path's server goes in the URI's path.
    uri = urlsplit(source.resolve().as_uri())
    path = f"//{uri.netloc}{uri.path}" if uri.netloc else uri.path
    with closing(sqlite3.connect(f"file://{path}?mode=ro", uri=True)) as origin:
        origin.backup(copy)
    copy.execute("PRAGMA journal_mode=DELETE")  # One file, with no log beside it.


def _copy_from_postgresql(backup: sqlite3.Connection) -> None:
    """Copy one moment of the site into a SQLite database with the same tables."""
    with _temporary_database() as copy:
        call_command("migrate", database=BACKUP, verbosity=0)
        with snapshot():
            _copy_rows(DEFAULT_DB_ALIAS, BACKUP)
        copy.backup(backup)


@contextmanager
def _temporary_database() -> Iterator[sqlite3.Connection]:
    """Connect to the `BACKUP` alias, which starts empty and is discarded after the block."""
    with closing(connections[BACKUP]) as temporary:
        temporary.ensure_connection()
        yield temporary.connection


def _same_rows(one: str, other: str) -> bool:
    """Return whether two databases hold the same rows, apart from processes' leases."""
    models = (model for model in apps.get_models(include_auto_created=True) if model is not Lease)
    return all(_checksum(model, one) == _checksum(model, other) for model in models)


def _checksum(model: type[Model], database: str) -> int:
    """Sum a table's rows in any order, leaving out the times that Django sets on each insert."""
    fields = [
        field.attname
        for field in model._meta.concrete_fields
        if not getattr(field, "auto_now_add", False)
    ]
    rows = model._base_manager.using(database).values_list(*fields).iterator(ROWS_AT_ONCE)
    return sum(hash(json.dumps(row, sort_keys=True, default=str)) for row in rows)


def _copy_rows(source: str, target: str) -> None:
    """Replace everything in `target`, in one transaction. Processes' leases are not copied."""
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
