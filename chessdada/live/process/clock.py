"""The time that games are played by, in milliseconds since the epoch."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

from chessdada.live import queries
from chessdada.live.process.lag import LoopLag

MAX_DRIFT_MS = 25


class Timer(Protocol):
    def cancel(self) -> None: ...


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
