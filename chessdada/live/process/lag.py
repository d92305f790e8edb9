"""Measures how long input may have waited unread because the event loop was busy or stopped."""

import asyncio
import time
from collections.abc import Callable

CHECK_SECONDS = 0.01
# An idle loop's last check but one is up to two intervals old, and a timer is not exact.
USUAL_SECONDS = 0.025


class LoopLag:
    """Notes the time every few milliseconds, and so sees when the event loop stood still.

    The loop runs its timers and then reads its sockets. So whatever it reads now had not yet
    arrived at the last check but one.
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
