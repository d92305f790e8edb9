"""Removes the old copies of an erased player's details from SQLite's files.

SQLite overwrites what is deleted, but older copies stay in its log, and can stay in the unused
parts of its pages. Emptying the log and rebuilding the file remove both.
"""

import logging

from django.conf import settings
from django.db import OperationalError, connection

from chessdada.db import space
from chessdada.players.models import ErasedName
from games.models import Game

logger = logging.getLogger(__name__)

# Nothing can be stored during a rebuild, so a larger site waits until no live game is being played.
MAX_BYTES_DURING_PLAY = 20 * 1024 * 1024
WAIT_FOR_READERS_MS = 250  # Moves wait meanwhile.


def scrub() -> None:
    """Do as much as can be done just now. The housekeeper calls this again every minute."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    if not (
        erased := list(ErasedName.objects.filter(is_scrubbed=False).values_list("id", flat=True))
    ):
        return
    try:
        # A long reader, such as a backup, keeps the log from being emptied.
        if not _empty_the_log():
            return
        if space.site_size() > MAX_BYTES_DURING_PLAY and Game.objects.live().exists():
            return
        space.check_room_for_a_copy(settings.DATA_DIR)
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
        if _empty_the_log():
            ErasedName.objects.filter(id__in=erased).update(is_scrubbed=True)
    except (OSError, OperationalError) as error:
        logger.warning("The database cannot yet be rebuilt after an erasure: %s", error)


def _empty_the_log() -> bool:
    with connection.cursor() as cursor:
        (usual_wait,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout = {WAIT_FOR_READERS_MS}")
        try:
            is_busy, *_ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual_wait}")
    return not is_busy
