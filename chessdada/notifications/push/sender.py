"""Sends the queue's pushes in the background, so that a slow push service holds up nothing."""

import asyncio
import importlib
import ssl
from typing import TYPE_CHECKING

from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.process.batcher import Batcher
from chessdada.live.process.serving import Process, Service
from chessdada.notifications.push import queue
from chessdada.notifications.push.queue import Attempt, Attentive
from chessdada.notifications.telling import NOTIFICATIONS

if TYPE_CHECKING:
    from aiohttp import ClientSession

PUSHES_PER_TRANSACTION = 10  # Moves wait while they are claimed.
MAX_UNDER_WAY = 100


class PushSender(Service):
    """Every process sends. A claim in the database lets only one of them make each attempt."""

    def __init__(self, process: Process, feed: ChangeFeed, attentive: Attentive) -> None:
        super().__init__(process)
        self._attentive = attentive
        self._passes = Batcher[None, None](self._send_what_is_due)
        self._session: ClientSession | None = None
        self.under_way = 0
        feed.subscribe(NOTIFICATIONS, self._on_changed)

    async def stop(self) -> None:
        if self._session:
            await self._session.close()

    async def every_second(self) -> None:
        await self._passes.submit(None)

    async def _on_changed(self, keys: set[str]) -> None:
        if self._session and any(not key.endswith("/") for key in keys):
            self.process.spawn(self.every_second())

    async def _send_what_is_due(self, _: object) -> None:
        process, database = self.process, self.process.database
        while process.running and self.under_way < MAX_UNDER_WAY:
            if not await database.read(queue.due(now := process.clock.now()).exists):
                return
            session = self._session = self._session or await _new_session()
            claimed = await database.write(
                queue.claim, PUSHES_PER_TRANSACTION, self._attentive, now
            )
            for attempt in claimed:
                self.under_way += 1
                process.spawn(self._send(session, attempt))

    async def _send(self, session: "ClientSession", attempt: Attempt) -> None:
        from chessdada.notifications.push import client

        try:
            request = await asyncio.to_thread(client.request_for, attempt)
            answer = await client.post(session, attempt.push.device.endpoint, *request)
            now = self.process.clock.now()
            await self.process.database.write(queue.report, attempt.push, answer, now)
        finally:
            self.under_way -= 1


async def _new_session() -> "ClientSession":
    """Load the client and the trusted certificates on a thread, since that takes a while."""
    client = await asyncio.to_thread(importlib.import_module, f"{__package__}.client")
    session: ClientSession = client.new_session(await asyncio.to_thread(ssl.create_default_context))
    return session
