"""One serving process: its clock, heartbeat, database threads, connections and services."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from django.http import HttpRequest

from chessdada.live.process import heartbeat
from chessdada.live.process.clock import Clock
from chessdada.live.process.database import Database
from chessdada.live.process.heartbeat import Beat, Moment
from chessdada.live.sockets.arrivals import Arrivals
from chessdada.live.sockets.connection import RESTARTING, Connection, Hub, player_group
from chessdada.refusal import Unavailable
from chessdada.words import gettext

logger = logging.getLogger(__name__)

S = TypeVar("S", bound="Service")
Result = TypeVar("Result")

# The key under which the ASGI server's state has the process.
PROCESS = "chessdada.process"
WAIT_FOR_BEAT_SECONDS = 1.0
SECONDS_BETWEEN_RETRIES = 1.0


def process_of(request: HttpRequest | Mapping[str, Any]) -> Process:
    """Return the process that serves a request or an ASGI scope. Only views and handlers ask."""
    scope = getattr(request, "scope", {}) if isinstance(request, HttpRequest) else request
    process: Process | None = scope.get("state", {}).get(PROCESS)
    if process is None or not process.running:
        raise Unavailable(gettext("The game server is not running."))
    return process


class Service:
    """Keeps some state in a process, which calls these methods. `chessdada.services` lists them.

    A service is given the other services that it needs when it is built.
    """

    def __init__(self, process: Process) -> None:
        self.process = process

    async def start(self) -> None:
        """Prepare, before any request is served. This is called again if it is `Unavailable`."""

    async def stop(self) -> None:
        """Release whatever would outlive the process's tasks."""

    async def hello_fields(self, connection: Connection) -> dict[str, object]:
        """Return fields for a new connection's `hello`. Nothing may be sent to it yet."""
        return {}

    def on_connected(self, connection: Connection) -> None:
        """Take note of a connection that has had its `hello`."""

    async def on_disconnected(self, connection: Connection) -> None:
        """Forget a closed connection. This is called again for as long as it is `Unavailable`."""

    async def every_second(self) -> None:
        """Do whatever the passing of time calls for. Changes come from the `ChangeFeed` instead."""

    async def read_all_again(self) -> bool:
        """Read everything that is followed here, and return whether a change had been missed."""
        return False


class Process:
    beat: Beat

    def __init__(self, clock: Clock, build_services: Callable[[Process], list[Service]]) -> None:
        self.clock = clock
        self.database = Database()
        self.hub = Hub()
        self.arrivals = Arrivals()
        self.connections: set[Connection] = set()
        self.running = False
        self.trouble = ""  # what the database last said
        self.loop = asyncio.get_running_loop()
        self._lease: int | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._beating: asyncio.Task[bool] | None = None
        self._retiring: asyncio.Task[None] | None = None
        self._failures_probed = 0
        self.services = {type(service): service for service in build_services(self)}

    def __getitem__(self, kind: type[S]) -> S:
        """Return a service, for a view or a handler."""
        service = self.services[kind]
        assert isinstance(service, kind)
        return service

    async def start(self) -> None:
        """Take a lease and start the services. After `Unavailable`, this may be called again."""
        self.beat = await self.database.write_next(heartbeat.beat, self.clock, self._lease)
        self._lease = self.beat.lease
        for service in self.services.values():
            await service.start()
        self.running = True
        self.clock.lag.start()
        self.spawn(self._repeat(self.renew, heartbeat.INTERVAL_MS / 1000))
        for service in self.services.values():
            self.spawn(self._repeat(service.every_second, seconds=1))

    def retire(self) -> asyncio.Task[None]:
        """Stop deciding anything and give up the lease, so that games pause from this moment."""
        if self._retiring is None:
            self._retiring = asyncio.create_task(self._release())
        return self._retiring

    async def _release(self) -> None:
        if self._beating:
            await self._beating
        with suppress(Unavailable):
            await self.database.write_next(heartbeat.release, self.clock, self.beat.lease)

    async def stop(self) -> None:
        await self.retire()
        self.clock.lag.stop()
        self.running = False
        while self._tasks:  # A library may swallow a cancellation.
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks, timeout=0.1)
        for service in self.services.values():
            await service.stop()
        await self.database.close()

    @property
    def retired(self) -> bool:
        return self._retiring is not None

    @property
    def moment(self) -> Moment:
        return Moment(outage=self.beat.outage, now=self.clock.now())

    @property
    def healthy(self) -> bool:
        """Whether the last beat is recent. If so, `beat` knows of every outage so far."""
        return not self.retired and not heartbeat.is_gap(self.beat.at, self.clock.now())

    async def ensure_healthy(self) -> None:
        """Beat if the last one is too old, and raise `Unavailable` if that does not help."""
        if not self.healthy:
            with suppress(TimeoutError):
                async with asyncio.timeout(WAIT_FOR_BEAT_SECONDS):
                    # A beat that was under way when the machine froze is already too old.
                    while await self.renew() and not self.healthy:
                        pass
            if not self.healthy:
                raise Unavailable()

    async def renew(self) -> bool:
        """Beat now, or share the beat that is under way. Return whether it was stored."""
        if self.retired:
            return False
        if self._beating is None:
            self._beating = asyncio.create_task(self._beat())
        return await asyncio.shield(self._beating)

    async def _beat(self) -> bool:
        try:
            self.beat = await self.database.write_next(self._store_beat, self.beat.lease)
        except Unavailable as error:
            self.trouble = " ".join(str(error.__cause__).split())
            return False
        finally:
            self._beating = None
        self.trouble = ""
        for connection in self.connections:
            if connection.lease != self.beat.lease:
                connection.close(RESTARTING, "The server was interrupted. Connect again.")
        return True

    def _store_beat(self, lease: int) -> Beat:
        """Beat on the writer's thread, with a probe if any write has failed, even the last one."""
        failures = self.database.failed_writes
        beat = heartbeat.beat(self.clock, lease, failures > self._failures_probed)
        self._failures_probed = failures
        return beat

    async def add_connection(self, connection: Connection) -> None:
        """Send a new connection its `hello`. `remove_connection` must follow, even on a refusal."""
        self.connections.add(connection)
        hello: dict[str, object] = {"type": "hello"}
        for service in self.services.values():
            hello |= await service.hello_fields(connection)
        connection.send(hello)
        connection.had_hello = True
        if connection.player is not None:
            self.hub.follow(connection, player_group(connection.player))
        for service in self.services.values():
            service.on_connected(connection)

    async def remove_connection(self, connection: Connection) -> None:
        connection.closed = True
        self.connections.discard(connection)
        self.hub.forget(connection)
        if not self.retired:  # Otherwise it ends with the lease, and counts as no player's doing.
            for service in self.services.values():
                await _logged(self._tell_of_disconnection(service, connection))

    async def _tell_of_disconnection(self, service: Service, connection: Connection) -> None:
        while True:
            try:
                return await service.on_disconnected(connection)
            except Unavailable:
                if self.retired or connection.lease != self.beat.lease:
                    return None  # The connection ends with its lease.
                await asyncio.sleep(SECONDS_BETWEEN_RETRIES)

    def call(self, work: Coroutine[Any, Any, Result]) -> Result:
        """Run work on the event loop from a view's thread, and wait for its result."""
        return asyncio.run_coroutine_threadsafe(work, self.loop).result()

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        """Run work in the background. Its errors are logged, and it is cancelled at the end."""
        if not self.running:
            work.close()
            return
        task = asyncio.create_task(_logged(work))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: work.close())  # It may be cancelled before it starts.

    async def _repeat(self, work: Callable[[], Awaitable[object]], seconds: float) -> None:
        while not self.retired:
            due = self.loop.time() + seconds
            await _logged(work())
            await asyncio.sleep(max(0.05, due - self.loop.time()))


async def _logged(work: Awaitable[object]) -> None:
    try:
        await work
    except Unavailable:
        pass  # The heartbeat reports it, once.
    except Exception:
        logger.exception("Background work failed.")
