"""Limits how many requests a client, an address and a process have open, and how fast they come.

A socket's handshake counts as a request. The numbers leave room for a school of 1,000 behind one
address. A client that has no other request open is slowed at a rate limit, and not refused.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

from django.conf import settings
from django.http import parse_cookie

from chessdada.live.process import open_files
from chessdada.live.process.serving import Process, Service
from chessdada.live.rate_limiters import Rate, TokenBucket, address_of
from chessdada.live.server.websocket import CONNECTIONS
from chessdada.refusal import Busy, Code

logger = logging.getLogger(__name__)

CLIENT_RATE = Rate(per_second=20, burst=200)
ADDRESS_RATE = Rate(per_second=200, burst=12_000)
SLOWED_BY_MS = 1000

MAX_OPEN_PER_CLIENT = 100
MAX_OPEN_ANONYMOUS = 2000  # per address, of those who cannot be told apart
MAX_OPEN_PER_ADDRESS = 4000
MAX_OPEN = 10_000

WARN_EVERY_MS = 60_000


class Client(NamedTuple):
    """Whoever sends a request, as far as that can be told without reading the database.

    The manual calls this a caller. A `Caller` in the code is one whose credential has been checked.
    """

    address: str
    credential: str  # a token or a cookie, not yet checked, or "" if there is none

    @classmethod
    def of(cls, scope: dict[str, Any]) -> "Client":
        headers = dict(scope["headers"])
        cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
        credential = (
            headers.get(b"authorization", b"").decode("latin-1")
            or cookies.get(settings.SESSION_COOKIE_NAME)
            or cookies.get(settings.CSRF_COOKIE_NAME, "")
        )
        return cls(address_of(scope["client"][0]), credential[:100])


class RequestLimits(Service):
    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self.max_connections = open_files.max_connections()
        self.open = 0
        self._warned_at = 0
        self._open_by: Counter[Hashable] = Counter()  # by client, and by address
        self._buckets: dict[Hashable, TokenBucket] = {}

    @asynccontextmanager
    async def admitting(self, scope: dict[str, Any]) -> AsyncIterator[Client]:
        """Count a request for as long as it is open. This may first wait, or raise `Busy`."""
        client = Client.of(scope)
        if scope["extensions"][CONNECTIONS] > self.max_connections:
            self._warn_of_open_files()
            raise Busy(
                Code.UNAVAILABLE, f"The server may have {self.max_connections:,} connections."
            )
        self._check_open(client)
        exceeded = self._spend(client)
        if exceeded and self._open_by[client]:
            raise Busy(Code.RATE_LIMITED, exceeded)
        self._count(client, 1)
        try:
            if exceeded:
                await self._slow_down()
            yield client
        finally:
            self._count(client, -1)

    async def every_second(self) -> None:
        now = self.process.clock.now()
        self._buckets = {key: each for key, each in self._buckets.items() if not each.is_full(now)}

    def _warn_of_open_files(self) -> None:
        if abs((now := self.process.clock.now()) - self._warned_at) > WARN_EVERY_MS:
            self._warned_at = now
            logger.warning(
                "People are being turned away, since there are open files for only %d connections."
                " Raise the hard limit (ulimit -Hn), and start the server again.",
                self.max_connections,
            )

    def _check_open(self, client: Client) -> None:
        if self.open >= MAX_OPEN and self._open_by[client]:
            raise Busy(Code.UNAVAILABLE, f"The server may have {MAX_OPEN:,} requests open at once.")
        per_client = MAX_OPEN_PER_CLIENT if client.credential else MAX_OPEN_ANONYMOUS
        limits: list[tuple[Hashable, str, int]] = [
            (client, "One caller", per_client),
            (client.address, "One address", MAX_OPEN_PER_ADDRESS),
        ]
        for key, who, most in limits:
            if settings.RATE_LIMITS and self._open_by[key] >= most:
                raise Busy(Code.RATE_LIMITED, f"{who} may have {most:,} requests open at once.")

    def _spend(self, client: Client) -> str | None:
        """Take a request from the client's allowances, and describe the limit if it is over one."""
        if not settings.RATE_LIMITS:
            return None
        now = self.process.clock.now()
        rates: list[tuple[Hashable, str, Rate]] = [(client.address, "One address", ADDRESS_RATE)]
        if client.credential:  # This goes first, so that one pupil cannot use up the school's.
            rates.insert(0, (client, "One caller", CLIENT_RATE))
        for key, who, rate in rates:
            if not self._buckets.setdefault(key, TokenBucket(rate, now)).take(now):
                return "{} may make {} requests a second, in bursts of {:,}.".format(who, *rate)
        return None

    async def _slow_down(self) -> None:
        clock, waited = self.process.clock, asyncio.Event()
        timer = clock.call_at(clock.now() + SLOWED_BY_MS, waited.set)
        try:
            await waited.wait()
        finally:
            timer.cancel()

    def _count(self, client: Client, change: int) -> None:
        self.open += change
        for key in (client, client.address):
            self._open_by[key] += change
            if not self._open_by[key]:
                del self._open_by[key]
