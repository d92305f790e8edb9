"""Says whether a disk has room for a copy of the site, without crowding the site itself."""

import errno
import shutil
from pathlib import Path

from django.conf import settings
from django.template.defaultfilters import filesizeformat

from chessdada.db.engines import site_size

SPARE_BYTES = 50 * 1024 * 1024


def needed_for_a_copy(folder: Path) -> int:
    """Return the free bytes that a folder needs before a copy of the site is put in it.

    On the data folder's disk, the site must be left room to grow and to be upgraded, which can
    write every table again.
    """
    needed = site_size()
    if folder.stat().st_dev == settings.DATA_DIR.stat().st_dev:
        needed += needed + SPARE_BYTES
    return needed


def check_room_for_a_copy(folder: Path) -> None:
    """Raise `OSError` unless a copy of the site fits in a folder."""
    if (free := shutil.disk_usage(folder).free) < (needed := needed_for_a_copy(folder)):
        cause = f"the disk has {filesizeformat(free)} free, and {filesizeformat(needed)} is needed"
        raise OSError(errno.ENOSPC, cause.replace("\N{NO-BREAK SPACE}", " "))
