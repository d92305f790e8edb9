"""Carries notices between processes on Channels' layer, with one channel for each process.

A notice only says where to look in the database, and each process also looks once a second. So a
lost notice costs time and nothing else, and none is kept while Redis is away. The one exception is
a notice of `changes.publish_unstored`, which has nothing in the database behind it.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings

from chessdada.live.process.batcher import Batcher
from chessdada.live.process.serving import Process, Service

logger = logging.getLogger(__name__)

GROUP = "processes"
TIMEOUT_SECONDS = 2
SILENCE_SECONDS = 5

Notice = tuple[str, Any]  # its kind, and a detail that is made of lists, numbers and text


class Notices(Service):
    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self.is_shared = bool(settings.REDIS_URL)  # Otherwise the layer is in memory.
        self._layer = get_channel_layer()
        self.address: str | None = None  # this process's channel
        self._receiving: asyncio.Task[None] | None = None
        self._listeners: dict[str, tuple[Callable[[Any], None], bool]] = {}
        self._outbox = Batcher[tuple[str, Notice], None](self._send_each)
        self._heard_at: float | None = None
        self._reported_away = False

    @property
    def connected(self) -> bool:
        """Whether a notice has come lately. On Redis a process hears its own once a second."""
        return self._heard_at is not None and time.monotonic() - self._heard_at < SILENCE_SECONDS

    def listen(self, kind: str, listener: Callable[[Any], None], *, own: bool = False) -> None:
        """Call `listener` with each notice of a kind. With `own`, this process's count as well."""
        self._listeners[kind] = (listener, own)

    def send(self, kind: str, detail: object, to: Iterable[str] | None = None) -> None:
        """Send a notice to every process, or `to` some addresses, without waiting.

        Those that are sent together share one message.
        """
        if self.process.running and (self.is_shared or self._listeners[kind][1]):
            for address in [GROUP] if to is None else to:
                self._outbox.submit((address, (kind, detail)))

    async def start(self) -> None:
        await self._join()

    async def every_second(self) -> None:
        # Joining fails while Redis is away, and the in-memory layer lets a membership expire.
        await self._join()
        if self.is_shared:
            await self._send(GROUP, [])

    async def stop(self) -> None:
        if self._receiving:
            self._receiving.cancel()
        with suppress(Exception):
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await self._layer.flush()

    async def _join(self) -> None:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                self.address = self.address or await self._layer.new_channel()
                await self._layer.group_add(GROUP, self.address)
        except Exception as error:  # The layers share no class of error.
            self._report_away(error)
        else:
            self._receiving = self._receiving or asyncio.create_task(self._receive())

    async def _send_each(self, addressed: list[tuple[str, Notice]]) -> None:
        by_address = defaultdict(list)
        for address, notice in addressed:
            by_address[address].append(notice)
        for address, notices in by_address.items():
            await self._send(address, notices)

    async def _send(self, address: str, notices: list[Notice]) -> None:
        send = self._layer.group_send if address == GROUP else self._layer.send
        message = {"type": "notices", "sender": self.address, "notices": notices}
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await send(address, message)
        except Exception as error:
            self._report_away(error)

    def _report_away(self, error: Exception) -> None:
        # The layer in memory can time out too, when the event loop stands still.
        if self.is_shared and not self._reported_away:
            logger.warning("Redis is away, so updates may take a second: %r", error)
        self._heard_at, self._reported_away = None, True

    async def _receive(self) -> None:
        while True:
            try:
                self._deliver(await self._layer.receive(self.address))
            except Exception:
                logger.exception("A notice from another process could not be used.")
                await asyncio.sleep(0.1)

    def _deliver(self, message: dict[str, Any]) -> None:
        if self.is_shared and self._heard_at is None:
            logger.info("Connected to Redis.")
        self._heard_at, self._reported_away = time.monotonic(), False
        for kind, detail in message["notices"]:
            listener, own = self._listeners[kind]
            if own or message["sender"] != self.address:
                listener(detail)
