"""One open socket or stream: whose it is, what waits to be sent on it, and its round trip."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from chessdada.live.sockets.messages import Message, Outgoing, Ping
from chessdada.refusal import NotSignedIn
from chessdada.web.scopes import Caller, Needs
from chessdada.web.viewer import Viewer

if TYPE_CHECKING:
    from chessdada.live.process.serving import Process

ROUND_TRIPS_KEPT = 5

# Close codes.
RESTARTING = 1012
SIGNED_OUT = 4001
TOO_MANY_SOCKETS = 4002
MEMBERS_ONLY = 4003


class Outlet(Protocol):
    """Writes to a connection's peer. Neither call waits, so a slow reader holds up nobody else."""

    def write_messages(self, messages: list[Outgoing]) -> None: ...

    def write_close(self, code: int, reason: str) -> None: ...


class Connection:
    def __init__(
        self,
        process: Process,
        caller: Caller | None,
        viewer: Viewer,
        outlet: Outlet,
        opened_at: float,
    ) -> None:
        """`opened_at` is a `time.monotonic()` from before the caller was identified."""
        self.process = process
        self.lease = process.beat.lease
        self.id = f"{self.lease}.{next(process.serials)}"
        self.caller = caller
        self.viewer = viewer
        self.player = caller.player if caller else None
        self.opened_at = opened_at
        self.groups: set[str] = set()
        self.had_hello = False
        self.closed = False
        self.unsent: list[Outgoing] = []  # what the hub is about to write
        self._outlet = outlet
        self._pings = 0
        self._unanswered: dict[int, int] = {}
        self._round_trips: list[int] = []

    def require_player_id(self) -> int:
        """Return the player's id, or refuse a visitor."""
        if self.player is None:
            raise NotSignedIn()
        return self.player

    @property
    def api_client(self) -> Caller | None:
        """The caller, if it came by a personal token, which only a program would use."""
        return self.caller if self.caller and self.caller.scopes is not None else None

    def may(self, needs: Needs) -> bool:
        return self.caller is not None and self.caller.may(needs)

    def check(self, needs: Needs) -> None:
        if self.caller is None:
            raise NotSignedIn()
        self.caller.check(needs)

    def send(self, message: Message | dict[str, object]) -> None:
        self.process.hub.send((self,), message)

    def flush(self) -> None:
        if self.unsent:
            messages, self.unsent = self.unsent, []
            if not self.closed:
                self._outlet.write_messages(messages)

    def close(self, code: int, reason: str) -> None:
        if not self.closed:
            self.flush()
            self.closed = True
            self._outlet.write_close(code, reason)

    def ping(self, games: dict[str, int]) -> None:
        self._pings += 1
        self._unanswered[self._pings] = self.process.clock.now()
        self._unanswered.pop(self._pings - ROUND_TRIPS_KEPT, None)
        self.send(Ping(self._pings, games))

    def pong(self, n: int) -> None:
        if (sent := self._unanswered.pop(n, None)) is not None:
            took = max(0, self.process.clock.now() - sent)
            self._round_trips = [*self._round_trips, took][-ROUND_TRIPS_KEPT:]

    @property
    def round_trip(self) -> int:
        """The least of the last few measurements, so that holding back a pong earns nothing."""
        return min(self._round_trips, default=0)
