"""One serving process: its clock, database threads and sockets, and the parts that apps add."""

from __future__ import annotations

import asyncio
import itertools
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, ClassVar, TypeVar

from django.conf import settings

from chessdada.live import heartbeat
from chessdada.live.arrivals import Arrivals
from chessdada.live.clock import Clock
from chessdada.live.connection import RESTARTING, Connection
from chessdada.live.database import Database
from chessdada.live.heartbeat import Beat, Moment
from chessdada.live.hub import Hub, player_topic
from chessdada.live.relay import Relay
from chessdada.refusal import Unavailable

logger = logging.getLogger(__name__)

P = TypeVar("P", bound="Service")
Result = TypeVar("Result")

WAIT_FOR_BEAT_SECONDS = 1.0


class Service:
    """An app's share of a process's memory. Each process builds one of every subclass."""

    kinds: ClassVar[list[type[Service]]] = []

    def __init_subclass__(cls) -> None:
        Service.kinds.append(cls)

    def __init__(self, process: Process) -> None:
        self.process = process

    async def hello_fields(self, connection: Connection) -> dict[str, object]:
        """Take in a new socket, and return fields for its `hello`. Nothing may be sent yet."""
        return {}

    def on_connected(self, connection: Connection) -> None:
        """The socket has had its `hello`."""

    async def on_disconnected(self, connection: Connection) -> None:
        """The socket has closed. This is called again for as long as it is `Unavailable`."""

    async def every_second(self) -> None:
        """Read what has changed in the database, and tell the sockets."""

    def close(self) -> None:
        """The process is stopping."""

    def hint(self, detail: object) -> None:
        """Have this part `hear` of a change in the other processes, ahead of their poll."""
        if self.process.relay:
            self.process.relay.send((type(self).__name__, detail))

    def hear(self, detail: Any) -> None:
        """Another process has made a change. Not every hint arrives."""


class Process:
    _running: ClassVar[Process | None] = None

    beat: Beat

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.database = Database()
        self.hub = Hub()
        self.arrivals = Arrivals()
        self.connections: set[Connection] = set()
        self.serials = itertools.count(1)
        self.services = {kind: kind(self) for kind in Service.kinds}
        self._loop = asyncio.get_running_loop()
        self._tasks: set[asyncio.Task[None]] = set()
        self._beating: asyncio.Task[bool] | None = None
        self._retiring: asyncio.Task[None] | None = None
        self._failures_probed = 0
        self.trouble = ""  # what the database last said
        self.relay: Relay | None = None
        if settings.REDIS_URL:
            channel = f"chessdada:{settings.DATABASES['default']['NAME']}"
            by_name = {kind.__name__: part for kind, part in self.services.items()}
            self.relay = Relay(settings.REDIS_URL, channel, lambda to, what: by_name[to].hear(what))

    @classmethod
    def running(cls) -> Process:
        if cls._running is None:
            raise Unavailable("The game server is not running.")
        return cls._running

    def __getitem__(self, kind: type[P]) -> P:
        part = self.services[kind]
        assert isinstance(part, kind)
        return part

    async def start(self) -> None:
        self.beat = await self.database.write_next(heartbeat.beat, self.clock, None)
        Process._running = self
        self.clock.lag.start()
        self.spawn(self._every_second(self.renew))
        if self.relay:
            self.spawn(self.relay.run())
        for part in self.services.values():
            self.spawn(self._every_second(part.every_second))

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
        Process._running = None
        while self._tasks:  # A library may swallow a cancellation.
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks, timeout=0.1)
        for part in self.services.values():
            part.close()
        await self.database.close()

    @property
    def retired(self) -> bool:
        return self._retiring is not None

    @property
    def moment(self) -> Moment:
        return Moment(outage=self.beat.outage, now=self.clock.now())

    @property
    def healthy(self) -> bool:
        """While this holds, there can have been no outage that `beat` does not know of."""
        return not self.retired and not heartbeat.is_gap(self.beat.at, self.clock.now())

    async def ensure_healthy(self) -> None:
        if not self.healthy:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.renew(), WAIT_FOR_BEAT_SECONDS)
            if not self.healthy:
                raise Unavailable()

    async def renew(self) -> bool:
        """Beat now, or share the beat that is under way. Returns whether it was stored."""
        if self.retired:
            return False
        if self._beating is None:
            self._beating = asyncio.create_task(self._beat())
        return await asyncio.shield(self._beating)

    async def _beat(self) -> bool:
        failures = self.database.failed_writes
        try:
            self.beat = await self.database.write_next(
                heartbeat.beat, self.clock, self.beat.lease, failures > self._failures_probed
            )
        except Unavailable as error:
            self.trouble = " ".join(str(error.__cause__).split())
            return False
        finally:
            self._beating = None
        self._failures_probed, self.trouble = failures, ""
        for connection in self.connections:
            if connection.lease != self.beat.lease:
                connection.close(RESTARTING, "The server was interrupted. Connect again.")
        return True

    async def add_connection(self, connection: Connection) -> None:
        """Send a new connection its `hello`. `remove_connection` must always follow."""
        self.connections.add(connection)
        hello: dict[str, object] = {"type": "hello"}
        for part in self.services.values():
            hello |= await part.hello_fields(connection)
        connection.send(hello)
        connection.greeted = True
        if connection.player is not None:
            self.hub.follow(connection, player_topic(connection.player))
        for part in self.services.values():
            part.on_connected(connection)

    async def remove_connection(self, connection: Connection) -> None:
        connection.closed = True
        self.connections.discard(connection)
        self.hub.forget(connection)
        if not self.retired:  # Or it goes with the lease, and counts as no player's doing.
            for part in self.services.values():
                await _logged(self._farewell(part, connection))

    async def _farewell(self, part: Service, connection: Connection) -> None:
        while True:
            try:
                return await part.on_disconnected(connection)
            except Unavailable:
                if self.retired or connection.lease != self.beat.lease:
                    return None  # The connection goes with its lease.
                await asyncio.sleep(heartbeat.INTERVAL_MS / 1000)

    def call(self, work: Coroutine[Any, Any, Result]) -> Result:
        """From a view's thread: run work on the process's loop, and wait for it."""
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        """Run work that nobody waits for. What it leaves undone, the next poll picks up."""
        if Process._running is not self:
            work.close()
            return
        task = asyncio.create_task(_logged(work))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: work.close())  # It may be cancelled before it starts.

    async def _every_second(self, work: Callable[[], Awaitable[object]]) -> None:
        while not self.retired:
            due = self._loop.time() + heartbeat.INTERVAL_MS / 1000
            await _logged(work())
            await asyncio.sleep(max(0.05, due - self._loop.time()))


async def _logged(work: Awaitable[object]) -> None:
    try:
        await work
    except Unavailable:
        pass  # The heartbeat reports it, once.
    except Exception:
        logger.exception("Background work failed.")
