"""Locks the site, so that two servers cannot run on one SQLite file."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from filelock import FileLock, Timeout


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
