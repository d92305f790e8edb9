"""Removes the old copies of an erased player's details from SQLite's files.

SQLite overwrites what is deleted, but older copies stay in its log, and can stay in the unused
parts of its pages. Emptying the log and rebuilding the file remove both.
"""

import logging
import sqlite3
from contextlib import closing

from django.conf import settings
from django.db import OperationalError, connection

from chessdada.db import space
from chessdada.db.engines import empty_sqlite_log, rebuild_sqlite_file, site_size
from chessdada.players.models import ErasedName
from games.models import Game

logger = logging.getLogger(__name__)

# Nothing can be stored during a rebuild, so a larger site waits until no live game is being played.
MAX_BYTES_DURING_PLAY = 20 * 1024 * 1024
WAIT_SECONDS = 0.25  # for a lock or a reader. Moves wait meanwhile.


def scrub() -> None:
    """Do as much as can be done just now. The housekeeper calls this again every minute."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    erased = list(ErasedName.objects.filter(is_scrubbed=False).values_list("id", flat=True))
    if not erased:
        return
    file = connection.settings_dict["NAME"]
    try:
        with closing(sqlite3.connect(file, WAIT_SECONDS, isolation_level=None)) as database:
            if empty_sqlite_log(database) and _rebuild(database) and empty_sqlite_log(database):
                ErasedName.objects.filter(id__in=erased).update(is_scrubbed=True)
    except (OSError, sqlite3.OperationalError, OperationalError) as error:
        logger.warning("The database cannot yet be rebuilt after an erasure: %s", error)


def _rebuild(database: sqlite3.Connection) -> bool:
    if site_size() > MAX_BYTES_DURING_PLAY and Game.objects.live().exists():
        return False
    space.check_room_for_a_copy(settings.DATA_DIR)
    rebuild_sqlite_file(database)
    return True
