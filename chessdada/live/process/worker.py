"""A thread that runs the event loop's jobs by priority. An executor costs more, and has none."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable
from enum import IntEnum
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from chessdada.refusal import Unavailable
from chessdada.words import gettext

Result = TypeVar("Result")

# Under overload there is always an urgent job. So that the others are not starved, jobs that have
# waited `LATE_SECONDS` may run for up to `HOLD_SECONDS` between one urgent job and the next.
LATE_SECONDS = 1.0
HOLD_SECONDS = 0.02


class Priority(IntEnum):
    URGENT = 0
    HIGH = 1
    USUAL = 2


class Job(NamedTuple):
    run: Callable[[], Any]
    answer: asyncio.Future[Any]
    queued_at: float


class Worker:
    def __init__(self, name: str) -> None:
        self._loop = asyncio.get_running_loop()
        self._queues = [deque[Job]() for _ in Priority]
        self._wake_ups: SimpleQueue[bool] = SimpleQueue()  # one for each job, and False to stop
        self._stopped = False
        self._ran_urgent = False
        self._hold_until = 0.0
        threading.Thread(target=self._work, name=name, daemon=True).start()

    def do(
        self, job: Callable[[], Result], priority: Priority = Priority.USUAL
    ) -> asyncio.Future[Result]:
        """Queue a job. Jobs of one priority run in the order in which they were given."""
        if self._stopped:
            raise Unavailable(gettext("The server is stopping."))
        answer: asyncio.Future[Result] = self._loop.create_future()
        self._queues[priority].append(Job(job, answer, time.monotonic()))
        self._wake_ups.put(True)
        return answer

    def stop(self) -> None:
        self._stopped = True
        self._wake_ups.put(False)

    def _work(self) -> None:
        while self._wake_ups.get():
            job, answer, _ = self._next()
            if answer.cancelled():
                continue
            outcome: tuple[Callable[[Any], None], object]
            try:
                outcome = (answer.set_result, job())
            except BaseException as error:
                outcome = (answer.set_exception, error)
            self._loop.call_soon_threadsafe(_settle, answer, *outcome)

    def _next(self) -> Job:
        now, (urgent, high, usual) = time.monotonic(), self._queues
        if self._ran_urgent:
            self._hold_until = now + HOLD_SECONDS
        other = high or usual
        is_late = bool(other) and now - other[0].queued_at > LATE_SECONDS
        self._ran_urgent = bool(urgent) and not (is_late and now < self._hold_until)
        return (urgent if self._ran_urgent else other).popleft()


def _settle(answer: asyncio.Future[Any], give: Callable[[Any], None], value: object) -> None:
    if not answer.cancelled():
        give(value)
