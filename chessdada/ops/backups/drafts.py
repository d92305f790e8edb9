"""Keeps track of the file that a backup is being written to, so that a kill leaves no copy behind.

A note in the data folder names the draft. Whoever next takes the lock removes what it names.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from filelock import FileLock

SUFFIX = ".draft"


@contextmanager
def for_file(file: Path) -> Iterator[Path]:
    """Give the block an empty, private file beside `file`, once any other backup has ended."""
    draft = file.resolve().with_name(f".{file.name}{SUFFIX}")
    with _lock():
        _remove_noted()
        with suppress(OSError):  # A site whose own disk is full can still be saved to another.
            _note().write_bytes(os.fsencode(draft))
        try:
            draft.unlink(missing_ok=True)
            draft.touch(0o600)
            yield draft
        finally:
            draft.unlink(missing_ok=True)
            _note().unlink(missing_ok=True)


def remove_abandoned() -> None:
    """Remove the draft of a backup that was killed. One that is being written is left alone."""
    if _note().exists():
        with suppress(OSError), _lock().acquire(blocking=False):  # `Timeout` is an `OSError`.
            _remove_noted()


def _remove_noted() -> None:
    with suppress(OSError):
        draft = Path(os.fsdecode(_note().read_bytes()))
        if draft.suffix == SUFFIX:  # The note itself may have been cut short.
            draft.unlink(missing_ok=True)
        _note().unlink()


def _note() -> Path:
    return Path(settings.DATA_DIR, "backup.note")


def _lock() -> FileLock:
    return FileLock(Path(settings.DATA_DIR, "backup.lock"))
