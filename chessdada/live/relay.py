"""Carries hints between processes over Redis.

A hint only says where to look in the database, and every process looks there each second anyway.
So a hint that is lost costs time and nothing else, and none is kept while Redis is away.
"""

import asyncio
import logging
import secrets
from collections.abc import Callable
from typing import Any

import msgspec

logger = logging.getLogger(__name__)

MAX_WAITING = 10_000
SILENCE_SECONDS = 5.0
RETRY_SECONDS = 0.5

Hint = tuple[str, Any]  # a part's name, and what to tell it


class Relay:
    def __init__(self, url: str, channel: str, hear: Callable[[str, Any], None]) -> None:
        self.connected = False
        self._reported_away = False
        self._url = url
        self._channel = channel
        self._hear = hear
        self._origin = secrets.token_hex(8)
        self._waiting: list[Hint] = []
        self._any_waiting = asyncio.Event()

    def send(self, hint: Hint) -> None:
        if self.connected and len(self._waiting) < MAX_WAITING:
            self._waiting.append(hint)
            self._any_waiting.set()

    async def run(self) -> None:
        from redis import RedisError  # Only a site with REDIS_URL needs it installed.

        while True:
            try:
                await self._carry()
            except* (RedisError, OSError) as trouble:
                if not self._reported_away:
                    cause = trouble.exceptions[0]
                    logger.warning("Redis is away, so updates may take a second: %r", cause)
                self._reported_away = True
            self._waiting.clear()
            await asyncio.sleep(RETRY_SECONDS)

    async def _carry(self) -> None:
        from redis.asyncio import Redis

        async with Redis.from_url(self._url) as redis, redis.pubsub() as subscription:
            async with asyncio.timeout(SILENCE_SECONDS):
                await subscription.subscribe(self._channel)
                await subscription.get_message(timeout=SILENCE_SECONDS)
            self.connected, self._reported_away = True, False
            logger.info("Connected to Redis.")
            async with asyncio.TaskGroup() as tasks:
                for work in (self._publish(redis), self._listen(subscription)):
                    # On Python 3.11 redis-py can swallow a cancellation, so each also watches this.
                    tasks.create_task(work).add_done_callback(self._disconnect)

    def _disconnect(self, _: object) -> None:
        self.connected = False

    async def _publish(self, redis: Any) -> None:
        """With nothing to say it still speaks each second, so silence always means trouble."""
        loop = asyncio.get_running_loop()
        while self.connected:
            idle = loop.call_later(1, self._any_waiting.set)
            await self._any_waiting.wait()
            idle.cancel()
            self._any_waiting.clear()
            hints, self._waiting = self._waiting, []
            await redis.publish(self._channel, msgspec.json.encode([self._origin, hints]))

    async def _listen(self, subscription: Any) -> None:
        while self.connected:
            message = await subscription.get_message(timeout=SILENCE_SECONDS)
            if message is None:
                raise TimeoutError("nothing has come back")
            if message["type"] == "message":
                self._deliver(message["data"])

    def _deliver(self, data: bytes) -> None:
        try:
            origin, hints = msgspec.json.decode(data, type=tuple[str, list[Hint]])
            for part, detail in hints if origin != self._origin else ():
                self._hear(part, detail)
        except Exception:
            logger.exception("A hint from another process could not be used.")
