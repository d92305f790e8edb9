"""The few threads on which pages, routes and exports run, however many of them arrive."""

import asyncio
import threading
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from django.db import close_old_connections, connections

from chessdada.live.http.fair_queue import FairQueue
from chessdada.live.process.serving import Process, Service

Result = TypeVar("Result")

PAGE_THREADS = 4
PASSWORD_THREADS = 2
THREADS_PER_CLIENT = 2
# Every busy thread takes a share of the interpreter from the games. So a page has it to itself for
# this long before the next one starts, and only slow pages overlap.
HEAD_START_SECONDS = 0.5
# While the process serves any game, an export rests this many times as long as it works.
EXPORT_REST = 2
SECONDS_TO_CLOSE = 1


class Place(NamedTuple):
    """Where a request waits. Addresses take turns, then clients, and then parts of the site."""

    address: Hashable
    client: Hashable
    section: str


@dataclass(eq=False)
class _Job:
    place: Place
    work: Callable[[], Any]
    answer: asyncio.Future[Any]


class FairThreads:
    """Runs jobs on a fixed number of threads, taking them from a `FairQueue`."""

    def __init__(
        self, name: str, count: int, head_start: float, has_games: Callable[[], bool]
    ) -> None:
        self._executor = ThreadPoolExecutor(count, name)
        self._count = count
        self._head_start = head_start
        self._has_games = has_games
        self._waiting = FairQueue[_Job]()
        self._running: set[_Job] = set()
        self._newest: _Job | None = None  # the job that has its head start

    async def run(self, place: Place, work: Callable[[], Result]) -> Result:
        """Run `work` when its turn comes. If this is cancelled before then, it never runs."""
        answer: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.put(place, _Job(place, work, answer))
        self._start_next()
        return await answer

    async def pieces(self, place: Place, export: Iterator[Result]) -> AsyncIterator[Result]:
        """Yield an export's pieces. Each waits for a turn of its own."""

        def next_piece() -> tuple[Result | None, float]:
            """Return a piece, and the rest that is due after it. Its waiting counts as rest."""
            began, worked_before = time.monotonic(), time.thread_time()
            piece, worked = next(export, None), time.thread_time() - worked_before
            return piece, began + worked * (1 + EXPORT_REST) - time.monotonic()

        while True:
            piece, rest = await self.run(place, next_piece)
            if piece is None:
                return
            yield piece
            if self._has_games():
                await asyncio.sleep(min(1, rest))

    async def close(self) -> None:
        """Stop the threads, once each has closed the connection that it keeps.

        SQLite moves its log into the database's own file when the last connection closes.
        """
        all_have_a_job = threading.Barrier(self._count, timeout=SECONDS_TO_CLOSE)

        def close_connections() -> None:
            connections.close_all()
            with suppress(threading.BrokenBarrierError):  # One is still busy with a slow page.
                all_have_a_job.wait()

        closing = [self._executor.submit(close_connections) for _ in range(self._count)]
        self._executor.shutdown(wait=False)
        await asyncio.wait([asyncio.wrap_future(job) for job in closing], timeout=SECONDS_TO_CLOSE)

    def _start_next(self) -> None:
        while self._newest is None and len(self._running) < self._count:
            threads = Counter(job.place[:2] for job in self._running)
            job = self._waiting.take([key for key in threads if threads[key] >= THREADS_PER_CLIENT])
            if job is None:
                return
            if not job.answer.cancelled():
                self._start(job)

    def _start(self, job: _Job) -> None:
        loop = asyncio.get_running_loop()
        self._running.add(job)
        running = loop.run_in_executor(self._executor, _then_release_connections, job.work)
        running.add_done_callback(lambda done: self._finish(job, done))
        if self._head_start:
            self._newest = job
            timer = loop.call_later(self._head_start, self._end_head_start, job)
            running.add_done_callback(lambda _: timer.cancel())

    def _finish(self, job: _Job, done: asyncio.Future[Any]) -> None:
        self._running.remove(job)
        error = done.exception()
        if not job.answer.cancelled():
            if error:
                job.answer.set_exception(error)
            else:
                job.answer.set_result(done.result())
        self._end_head_start(job)

    def _end_head_start(self, job: _Job) -> None:
        if self._newest is job:
            self._newest = None
        self._start_next()


def _then_release_connections(work: Callable[[], Result]) -> Result:
    """Run a job, and then return any PostgreSQL connection to the pool."""
    try:
        return work()
    finally:
        close_old_connections()


class RequestThreads(Service):
    """Passwords have threads of their own, so that a school that signs in holds up no page."""

    def __init__(self, process: Process, has_games: Callable[[], bool]) -> None:
        super().__init__(process)
        self.pages = FairThreads("pages", PAGE_THREADS, HEAD_START_SECONDS, has_games)
        self.passwords = FairThreads("passwords", PASSWORD_THREADS, 0, has_games)

    async def stop(self) -> None:
        await self.pages.close()
        await self.passwords.close()
