"""Locks and migrates the database, so that two commands can safely start at the same time."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from filelock import FileLock, Timeout

MIGRATION_LOCK = 0xC4E55DADA  # Any number that no other user of the database would choose.


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """Turn a failure to write, such as on a full or read-only disk, into a one-line error."""
    try:
        yield
    except OSError as error:
        raise CommandError(f"Cannot write to {folder}: {error.strerror or error}.") from None


@contextmanager
def site_lock() -> Iterator[None]:
    """Hold the lock that keeps other servers off a SQLite site. It is freed if the process dies."""
    if connection.vendor != "sqlite":
        yield
        return
    lock = FileLock(settings.DATA_DIR / "serve.lock")
    with writing_to(settings.DATA_DIR):
        # SQLite makes its log here, and would not say why it could not.
        tempfile.TemporaryFile(dir=settings.DATA_DIR).close()
        try:
            lock.acquire(timeout=1)
        except Timeout:
            raise CommandError(
                f"Another ChessDada is already serving {settings.DATA_DIR}. Stop it, or choose "
                "another CHESSDADA_DATA_DIR. Several processes need DATABASE_URL and REDIS_URL."
            ) from None
    try:
        yield
    finally:
        lock.release()


def migrate() -> None:
    """Migrate the database. On PostgreSQL, first wait for any other process that is doing so."""
    if connection.vendor == "sqlite":
        _run_migrations()
        return
    with connection.cursor() as cursor:
        while True:
            cursor.execute("SELECT pg_try_advisory_lock(%s)", [MIGRATION_LOCK])
            if cursor.fetchone()[0]:
                break
            time.sleep(0.2)
        try:
            _run_migrations()
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def _run_migrations() -> None:
    """Migrate the database, and do so in one transaction if it is empty.

    Django commits a new table before it records the migration, and cannot carry on after a kill
    between the two. An upgrade keeps Django's own transactions, because PostgreSQL refuses to
    alter a table in the transaction that changed its rows.
    """
    if connection.introspection.table_names():
        call_command("migrate", verbosity=0)
        return
    # SQLite's schema changes need foreign keys off, which cannot be done inside a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        call_command("migrate", verbosity=0)
