"""Decides in which order one socket's messages are handled."""

import asyncio
from collections.abc import Awaitable, Callable

from chessdada.live.sockets.messages import Order

MAX_UNFINISHED = 100  # messages, beyond which a socket is not read


class Lanes:
    """Handles a socket's messages one after another, but lets some overtake, as `Order` says."""

    def __init__(self) -> None:
        self._unfinished: dict[asyncio.Task[None], str | None] = {}  # each with its game

    def start(self, handle: Callable[[], Awaitable[None]], order: Order) -> None:
        earlier = [
            task
            for task, game in self._unfinished.items()
            if not order.overtakes or (game is not None and game == order.game)
        ]
        task = asyncio.create_task(self._run(handle, earlier))
        self._unfinished[task] = order.game

    @property
    def full(self) -> bool:
        return len(self._unfinished) >= MAX_UNFINISHED

    async def finish(self) -> None:
        """Wait until every message so far has been handled."""
        if self._unfinished:
            await asyncio.wait(self._unfinished)

    async def _run(
        self, handle: Callable[[], Awaitable[None]], earlier: list[asyncio.Task[None]]
    ) -> None:
        task = asyncio.current_task()
        assert task is not None
        try:
            if earlier:
                await asyncio.wait(earlier)
                earlier.clear()
            await handle()
        finally:
            del self._unfinished[task]
