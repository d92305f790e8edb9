"""Makes the database ready, so that two commands that start together do each other no harm."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from filelock import FileLock, Timeout

MIGRATION_LOCK = 0xC4E55DADA  # Any number that no other user of the database would choose.


@contextmanager
def claimed() -> Iterator[None]:
    """Have a SQLite site to oneself. The system frees the lock if the process dies."""
    if connection.vendor != "sqlite":
        yield
        return
    lock = FileLock(settings.DATA_DIR / "serve.lock")
    try:
        lock.acquire(timeout=1)
    except Timeout:
        raise CommandError(
            f"Another ChessDada is already serving {settings.DATA_DIR}. Stop it, or choose another "
            "CHESSDADA_DATA_DIR. Several processes need DATABASE_URL and REDIS_URL."
        ) from None
    try:
        yield
    finally:
        lock.release()


def migrate() -> None:
    if connection.vendor == "sqlite":
        call_command("migrate", verbosity=0)
        return
    with connection.cursor() as cursor:
        while True:
            cursor.execute("SELECT pg_try_advisory_lock(%s)", [MIGRATION_LOCK])
            if cursor.fetchone()[0]:
                break
            time.sleep(0.2)
        call_command("migrate", verbosity=0)
        cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
