"""Runs the event loop's queries on threads of their own, away from slow pages.

Channels' `database_sync_to_async` would share one thread between a move and any slow query.
"""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, InterfaceError, InternalError, OperationalError, connections

from chessdada.db import aliases
from chessdada.live.process.worker import Priority, Worker
from chessdada.refusal import Unavailable

P = ParamSpec("P")
Result = TypeVar("Result")

# What Django raises when the database is away, locked, full or read-only.
DATABASE_ERRORS = (OperationalError, InterfaceError, InternalError)
ATTEMPTS = 3
RETRY_WITHIN_SECONDS = 1.5


class Database:
    """Runs jobs on one thread that writes and three that read, each with its own connection.

    A job that meets a database error is run again on a new connection, although its commit may have
    gone through. So every job must be harmless to repeat.
    """

    def __init__(self) -> None:
        self.failed_writes = 0
        self._workers = [Worker(name) for name in ("writer", "reader", "games", "long reads")]
        self._writer, self._reader, self._game_reader, self._long_reader = self._workers
        for worker in self._workers:
            worker.do(_use_live_alias, Priority.URGENT)

    async def read(self, job: Callable[P, Result], *args: P.args, **kwargs: P.kwargs) -> Result:
        """Run an ordinary read, such as that of a list."""
        return await self._reader.do(_with_retries(job, args, kwargs))

    async def read_next(
        self, job: Callable[P, Result], *args: P.args, **kwargs: P.kwargs
    ) -> Result:
        """Read something small that a player's command waits for. No list runs on this thread."""
        return await self._game_reader.do(_with_retries(job, args, kwargs), Priority.URGENT)

    async def read_soon(
        self, job: Callable[P, Result], *args: P.args, **kwargs: P.kwargs
    ) -> Result:
        """Read something small that a crowd may ask for at once, behind every `read_next`."""
        return await self._game_reader.do(_with_retries(job, args, kwargs))

    async def read_long(
        self, job: Callable[P, Result], *args: P.args, **kwargs: P.kwargs
    ) -> Result:
        """Run a read that grows with the site, on a thread where no socket waits for it."""
        return await self._long_reader.do(_with_retries(job, args, kwargs))

    async def write(self, job: Callable[P, Result], *args: P.args, **kwargs: P.kwargs) -> Result:
        """Write at the usual priority, behind every `write_next` and `write_soon`."""
        return await self._write(_with_retries(job, args, kwargs), Priority.USUAL)

    async def write_soon(
        self, job: Callable[P, Result], *args: P.args, **kwargs: P.kwargs
    ) -> Result:
        """Write behind every `write_next` but ahead of the rest, as a game's ending does."""
        return await self._write(_with_retries(job, args, kwargs), Priority.HIGH)

    async def write_next(
        self, job: Callable[P, Result], *args: P.args, **kwargs: P.kwargs
    ) -> Result:
        """Write ahead of the queue, so that moves and heartbeats wait for one job at most."""
        return await self._write(_with_retries(job, args, kwargs), Priority.URGENT)

    async def _write(self, job: Callable[[], Result], priority: Priority) -> Result:
        return await self._writer.do(partial(self._count_if_it_fails, job), priority)

    def _count_if_it_fails(self, job: Callable[[], Result]) -> Result:
        """Run a write, and count a failure on the writer's thread, so the next job knows of it."""
        try:
            return job()
        except Unavailable:
            self.failed_writes += 1
            raise

    async def close(self) -> None:
        for worker in self._workers:
            await worker.do(connections.close_all)
            worker.stop()


def _use_live_alias() -> None:
    """Make the `LIVE` connection this thread's default, so that no query has to name it."""
    connections[DEFAULT_DB_ALIAS] = connections[aliases.LIVE]


def _with_retries(job: Callable[..., Result], args: Any, kwargs: Any) -> Callable[[], Result]:
    """Bind a job to its arguments, and make it try again after a database error."""
    return partial(_run_with_retries, partial(job, *args, **kwargs), time.monotonic())


def _run_with_retries(job: Callable[[], Result], queued: float) -> Result:
    """Run a job up to `ATTEMPTS` times while it is recent, and then raise `Unavailable`."""
    for _ in range(ATTEMPTS):
        try:
            return job()
        except DATABASE_ERRORS as error:
            last_error = error
            connections.close_all()
            if time.monotonic() - queued > RETRY_WITHIN_SECONDS:
                break
    raise Unavailable() from last_error
