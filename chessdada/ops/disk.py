"""Puts a finished file in its place, so that it survives a power cut."""

import os
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl


def replace(draft: Path, file: Path) -> None:
    """Rename `draft` to `file`, and wait until both its contents and its name are on the disk."""
    flush(draft)
    draft.replace(file)
    with suppress(OSError):  # Windows and some network file systems cannot flush a folder.
        flush(file.parent)


def flush(path: Path) -> None:
    """Wait until a file or a folder is on the disk."""
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        # On macOS, `fsync` leaves the data in the drive's own cache.
        if sys.platform != "win32" and hasattr(fcntl, "F_FULLFSYNC"):
            with suppress(OSError):  # Not every file system has it.
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
