"""Copies and checks whole databases, for both saving and restoring."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from urllib.parse import urlsplit

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.models import BooleanField, CharField, ForeignKey, IntegerField, Model, TextField

from chessdada.db import sql
from chessdada.db.aliases import BACKUP
from chessdada.db.engines import THROWAWAY_PRAGMAS
from chessdada.live.models import Lease
from chessdada.ops.models import BackupStatus
from chessdada.players.models import Player

ROWS_AT_ONCE = 1000
# These describe the servers that run a site, and would be untrue of a restored one.
_NOT_COPIED = {model._meta.db_table for model in (Lease, BackupStatus)}
# Both databases take these fields' values as they are.
_PLAIN = (BooleanField, CharField, ForeignKey, IntegerField, TextField)


@contextmanager
def connected_to(file: Path | None) -> Iterator[sqlite3.Connection]:
    """Connect the `BACKUP` alias to a file, or else to an empty database that is then discarded."""
    alias = connections[BACKUP]
    temporary = alias.settings_dict["NAME"]
    alias.settings_dict["NAME"] = file or temporary
    try:
        alias.ensure_connection()
        yield alias.connection
    finally:
        alias.close()
        alias.settings_dict["NAME"] = temporary


def open_draft(file: Path) -> sqlite3.Connection:
    """Open a file to write a backup in. It is written without waiting for the disk."""
    draft = sqlite3.connect(file, isolation_level=None)
    draft.executescript(THROWAWAY_PRAGMAS)
    return draft


def check(file: Path, copy: sqlite3.Connection) -> None:
    """Raise `sqlite3.DatabaseError` unless a file is a whole backup. `copy` has its contents."""
    if not has_table(copy, Player._meta.db_table):
        raise sqlite3.DatabaseError("it holds no ChessDada site")
    # SQLite notices a missing page, but fills a partial one with zeros.
    if file.stat().st_size % copy.execute("PRAGMA page_size").fetchone()[0]:
        raise sqlite3.DatabaseError("it is incomplete")
    if copy.execute("PRAGMA integrity_check").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("it is damaged")


def has_table(database: sqlite3.Connection, name: str) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchone())


def store_secret_key(backup: sqlite3.Connection, key: str) -> None:
    """Put the key in a backup. Sessions are signed with it, and are all that guests have."""
    backup.execute("DROP TABLE IF EXISTS secret_key")
    backup.execute("CREATE TABLE secret_key AS SELECT ? AS value", [key])


def secret_key_in(copy: sqlite3.Connection) -> str | None:
    """Return the secret key that a backup holds, or None if it has none."""
    if not has_table(copy, "secret_key"):
        return None
    row = copy.execute("SELECT value FROM secret_key").fetchone()
    if row is None or "\0" in row[0]:
        raise sqlite3.DatabaseError("its secret key is damaged")
    return str(row[0])


def copy_file(source: Path, copy: sqlite3.Connection) -> None:
    """Run SQLite's own online backup, which reads one moment and lets writers carry on."""
    # SQLite refuses a URI with a host, so a Windows network path's server goes in the URI's path.
    uri = urlsplit(source.resolve().as_uri())
    path = f"//{uri.netloc}{uri.path}" if uri.netloc else uri.path
    with closing(sqlite3.connect(f"file://{path}?mode=ro", uri=True)) as origin:
        origin.backup(copy)
    copy.execute("PRAGMA journal_mode=MEMORY")  # One file, with no log beside it.


def copied_models(apps: Apps) -> list[type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.db_table not in _NOT_COPIED]


def copy_rows(apps: Apps, source: str, target: str) -> None:
    """Replace the rows of `target` in one transaction. Both databases have the tables of `apps`."""
    models, operations = copied_models(apps), connections[target].ops
    with transaction.atomic(target), connections[target].cursor() as cursor:
        for statement in operations.sql_flush(no_style(), [each._meta.db_table for each in models]):
            cursor.execute(statement)
        for model in models:
            _copy_table(model, source, target)
        for statement in operations.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_table(model: type[Model], source: str, target: str) -> None:
    """Copy a model's rows. Making objects for `bulk_create` would take several times as long."""
    database = connections[target]
    insert, fields = sql.insertion(model, needs_a_key=False)
    converted = [(at, field) for at, field in enumerate(fields) if not isinstance(field, _PLAIN)]
    found = model._base_manager.using(source).order_by().values_list(*(f.attname for f in fields))
    rows = map(list, found.iterator(ROWS_AT_ONCE))
    with database.cursor() as cursor:
        while batch := list(islice(rows, ROWS_AT_ONCE)):
            for row in batch:
                for at, field in converted:
                    row[at] = field.get_db_prep_save(row[at], database)
            cursor.executemany(insert, batch)
