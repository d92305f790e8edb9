"""Keeps the number of sockets within its limits."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

from chessdada.live import rate_limiters
from chessdada.live.process.serving import Process, Service
from chessdada.live.sockets.connection import TOO_MANY_SOCKETS, Connection, player_group
from chessdada.refusal import Busy, Code

SOCKETS_PER_PLAYER = 10
SOCKETS_PER_ADDRESS = 3000


class ConnectionLimits(Service):
    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self._open: Counter[str] = Counter()

    @contextmanager
    def admitting(self, host: str) -> Iterator[None]:
        """Count a socket against its address, from before its handshake until it has closed."""
        address = rate_limiters.address_of(host)
        if settings.RATE_LIMITS and self._open[address] >= SOCKETS_PER_ADDRESS:
            message = f"One address may hold {SOCKETS_PER_ADDRESS:,} sockets."
            raise Busy(Code.RATE_LIMITED, message)
        self._open[address] += 1
        try:
            yield
        finally:
            self._open[address] -= 1
            if not self._open[address]:
                del self._open[address]

    def on_connected(self, connection: Connection) -> None:
        """Close a player's oldest connections if they now have too many."""
        if settings.RATE_LIMITS and connection.player is not None:
            sockets = self.process.hub.followers(player_group(connection.player))
            for oldest in [each for each in sockets if not each.closed][:-SOCKETS_PER_PLAYER]:
                reason = f"A player may hold {SOCKETS_PER_PLAYER} sockets."
                oldest.close(TOO_MANY_SOCKETS, reason)
