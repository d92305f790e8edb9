"""The statements that set up and maintain a database, which differ for SQLite and PostgreSQL."""

import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

# FULL makes a commit outlast a power cut, and on macOS it needs fullfsync for that. Secure deletion
# overwrites what is deleted, such as an erased player's name.
SITE_PRAGMAS = (
    "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON"
)
# Without this, the savepoints of a shared commit spill into a temporary file.
LIVE_PRAGMAS = "PRAGMA temp_store=MEMORY"
# For a SQLite database that is thrown away after any failure, such as the draft of a backup.
THROWAWAY_PRAGMAS = "PRAGMA synchronous=OFF; PRAGMA journal_mode=MEMORY"
MIGRATION_LOCK = 0xC4E55DADA  # Any number that no other user of the database would choose.


def configure_postgresql(session: Any, values: Mapping[str, str]) -> None:
    """Set some of PostgreSQL's parameters for as long as a psycopg connection lasts."""
    for name, value in values.items():
        session.execute("SELECT set_config(%s, %s, false)", [name, value])


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as it stood at one moment, taking no locks. The block must not write."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            yield
    elif connection.in_atomic_block:
        yield
    else:
        # `atomic` begins an immediate transaction, whose write lock would stop every game.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.commit()


@contextmanager
def migration_lock(database: BaseDatabaseWrapper) -> Iterator[None]:
    """Wait for any other process that is migrating a PostgreSQL database, and keep others out."""
    if database.vendor == "sqlite":  # Its transactions take turns.
        yield
        return
    with database.cursor() as cursor:
        while True:
            cursor.execute("SELECT pg_try_advisory_lock(%s)", [MIGRATION_LOCK])
            if cursor.fetchone()[0]:
                break
            time.sleep(0.2)
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def site_size() -> int:
    """Return how many bytes the database takes."""
    in_sqlite = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    in_postgresql = "SELECT pg_database_size(current_database())"
    with connection.cursor() as cursor:
        cursor.execute(in_sqlite if connection.vendor == "sqlite" else in_postgresql)
        return int(cursor.fetchone()[0])


def columns_of(database: BaseDatabaseWrapper, table: str) -> list[str]:
    """Return the names of a table's columns."""
    with database.cursor() as cursor:
        return [each.name for each in database.introspection.get_table_description(cursor, table)]


def empty_sqlite_log(database: sqlite3.Connection) -> bool:
    """Empty the log, or return False if a long reader such as a backup still needs it."""
    database.execute("PRAGMA wal_checkpoint(PASSIVE)")  # This does most of it, and holds nobody up.
    is_busy, *_ = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not is_busy


def rebuild_sqlite_file(database: sqlite3.Connection) -> None:
    """Write the whole file again. Nothing else can be stored meanwhile."""
    database.execute("VACUUM")
