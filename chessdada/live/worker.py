"""A thread that does the event loop's jobs in turn. An executor costs more, and has one queue."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, TypeVar

from chessdada.wire.refusal import Unavailable

Result = TypeVar("Result")
Job = tuple[Callable[[], Any], asyncio.Future[Any], float]  # with the time that it was given

# Under overload there is always an urgent job. So one may be held a while for others that are late.
LATE_SECONDS = 1.0
HOLD_SECONDS = 0.5


class Worker:
    def __init__(self, name: str) -> None:
        self._loop = asyncio.get_running_loop()
        self._urgent: deque[Job] = deque()
        self._usual: deque[Job] = deque()
        self._bell: SimpleQueue[bool] = SimpleQueue()  # rung once for each job
        self._stopped = False
        threading.Thread(target=self._work, name=name, daemon=True).start()

    def do(self, job: Callable[[], Result], *, urgent: bool = False) -> asyncio.Future[Result]:
        """Urgent jobs go first. Otherwise answers come in the order that jobs were given."""
        if self._stopped:
            raise Unavailable("The server is stopping.")
        answer: asyncio.Future[Result] = self._loop.create_future()
        (self._urgent if urgent else self._usual).append((job, answer, time.monotonic()))
        self._bell.put(True)
        return answer

    def stop(self) -> None:
        self._stopped = True
        self._bell.put(False)

    def _work(self) -> None:
        while self._bell.get():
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
        now = time.monotonic()
        overdue = self._usual and now - self._usual[0][2] > LATE_SECONDS
        if not self._urgent or (overdue and now - self._urgent[0][2] < HOLD_SECONDS):
            return self._usual.popleft()
        return self._urgent.popleft()


def _settle(answer: asyncio.Future[Any], give: Callable[[Any], None], value: object) -> None:
    if not answer.cancelled():
        give(value)
