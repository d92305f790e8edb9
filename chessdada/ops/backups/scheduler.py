"""Saves a backup whenever the site has players and the newest is over a day old."""

import asyncio
import logging
import socket
import time
from datetime import UTC, datetime
from pathlib import Path

import django
from django.core.management import CommandError, call_command
from django.db import connection, connections
from django.db.models import Min

from chessdada.child_process import Child, Stopped
from chessdada.db import kept_backups
from chessdada.live.models import Lease
from chessdada.live.process.serving import Process, Service
from chessdada.ops.backups import drafts, saving
from chessdada.ops.models import BackupStatus
from chessdada.players.models import Player

logger = logging.getLogger(__name__)

CHECK_EVERY_MS = 20_000
# After a failure, the server rests this many times as long as the attempt took.
REST_AFTER_FAILURE = 20


class BackupScheduler(Service):
    """Of several processes, only the one that has run the longest saves backups."""

    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self._checked_at = 0
        self._rest_ms = CHECK_EVERY_MS
        self._is_failing = False
        self._checking = asyncio.Lock()

    async def start(self) -> None:
        self._checked_at = self.process.clock.now()

    async def every_second(self) -> None:
        async with self._checking:
            if abs((now := self.process.clock.now()) - self._checked_at) >= self._rest_ms:
                self._checked_at, self._rest_ms = now, CHECK_EVERY_MS
                await self._check()

    async def save_now(self) -> Path:
        """Save a backup whether or not one is due, and return its file."""
        async with self._checking:
            return await self._save(self._now(), is_awaited=True)

    async def _check(self) -> None:
        database, now, began = self.process.database, self._now(), time.monotonic()
        await asyncio.to_thread(drafts.remove_abandoned)  # A network drive can be slow to answer.
        if not await database.read(_should_save, self.process.beat.lease):
            return
        try:
            if await asyncio.to_thread(kept_backups.is_due, now):
                await self._save(now, is_awaited=False)
        except (CommandError, OSError) as error:
            self._rest_ms += round((time.monotonic() - began) * 1000 * REST_AFTER_FAILURE)
            if not self._is_failing:
                logger.warning("The daily backup failed, and will be tried again. %s", error)
            self._is_failing = True
            await database.write(_store_status, failed_at=now, failure=str(error))

    async def _save(self, now: datetime, *, is_awaited: bool) -> Path:
        await _back_up(file := kept_backups.Backup(now).file, is_awaited=is_awaited)
        await asyncio.to_thread(kept_backups.prune, now)
        logger.info("Saved a backup, %s.", file)
        self._is_failing = False
        saved = {"saved_at": now, "machine": socket.gethostname()}
        await self.process.database.write(_store_status, **saved, failed_at=None, failure="")
        return file

    def _now(self) -> datetime:
        return datetime.fromtimestamp(self.process.clock.now() / 1000, UTC)


def _should_save(lease: int) -> bool:
    return Lease.objects.aggregate(first=Min("id"))["first"] == lease and Player.objects.exists()


def _store_status(**fields: object) -> None:
    BackupStatus.objects.update_or_create(id=1, defaults=fields)


async def _back_up(file: Path, *, is_awaited: bool) -> None:
    """Save a backup without taking the interpreter from the games.

    SQLite copies and checks a file without it. PostgreSQL's rows pass through Python, so another
    process copies them.
    """
    if connection.vendor == "sqlite":
        await asyncio.to_thread(_back_up_on_this_thread, file)
        return
    child = await asyncio.to_thread(Child, is_awaited=is_awaited)
    try:
        await asyncio.to_thread(child.call, django.setup)
        await asyncio.to_thread(lambda: child.call(call_command, "backup", file))
    except Stopped:
        raise CommandError("The backup was stopped.") from None
    finally:
        await asyncio.to_thread(child.stop)


def _back_up_on_this_thread(file: Path) -> None:
    try:
        saving.back_up(file)
    finally:
        connections.close_all()
