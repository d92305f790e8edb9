"""The time that games are played by, in milliseconds since the epoch."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

from chessdada.live import queries

MAX_DRIFT_MS = 25
CHECK_SECONDS = 0.01
# An idle loop's last check but one is up to two intervals old, and a timer is not exact.
USUAL_SECONDS = 0.025


class Timer(Protocol):
    def cancel(self) -> None: ...


class LoopLag:
    """Measures how long input may have waited unread because the event loop stood still.

    It notes the time every few milliseconds. The loop runs its timers and then reads its sockets,
    so whatever it reads now had not yet arrived at the last check but one.
    """

    def __init__(self, monotonic: Callable[[], float] = time.monotonic) -> None:
        self._monotonic = monotonic
        self._earlier = self._latest = monotonic()

    def start(self) -> None:
        self._latest = self._monotonic()
        self._check()

    def stop(self) -> None:
        self._timer.cancel()

    def _check(self) -> None:
        self._earlier, self._latest = self._latest, self._monotonic()
        self._timer = asyncio.get_running_loop().call_later(CHECK_SECONDS, self._check)

    def milliseconds(self) -> int:
        """Return the longest that input which is read now can have waited, or 0 if all is usual."""
        waited = self._monotonic() - self._earlier
        return int(waited * 1000) if waited > USUAL_SECONDS else 0


class Clock:
    """Monotonic time, kept in step with the database so that all processes agree on it."""

    def __init__(self) -> None:
        self._offset = time.time() - time.monotonic()
        self.lag = LoopLag()

    def now(self) -> int:
        return int((time.monotonic() + self._offset) * 1000)

    def arrival(self) -> int:
        """Return the time to give to input that is being read now.

        If the event loop has been busy, that is the earliest at which the input can have come.
        """
        return self.now() - self.lag.milliseconds()

    def call_at(self, when: int, callback: Callable[[], object]) -> Timer:
        return asyncio.get_running_loop().call_later(max(1, when - self.now()) / 1000, callback)

    def align(self) -> int:
        """Step to the database's time if we have drifted from it, and return the time."""
        asked = self.now()
        theirs = queries.database_time()
        answered = self.now()
        # The database read its clock between our two readings; only what lies outside is drift.
        drift = theirs - min(max(theirs, asked), answered)
        if abs(drift) > MAX_DRIFT_MS:
            self._offset += drift / 1000
        return self.now()
