"""Batches calls, so that many moves share one commit and many changes share one reading."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class Batcher(Generic[Item, Result]):
    """Runs one batch at a time. Items that are submitted while a batch runs form the next one.

    `work` is given up to `max_size` items. It returns a result for each, or None for all of them.
    """

    def __init__(
        self,
        work: Callable[[list[Item]], Awaitable[Sequence[Result] | None]],
        max_size: int | None = None,
    ) -> None:
        self._work = work
        self._max_size = max_size
        self._waiting: list[tuple[Item, asyncio.Future[Any]]] = []
        self._running: asyncio.Task[None] | None = None

    def submit(self, item: Item) -> asyncio.Future[Result]:
        """Return the item's future result, from a batch that starts after this call."""
        answer: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, answer))
        if self._running is None:
            self._running = asyncio.create_task(self._run())
        return answer

    async def _run(self) -> None:
        while batch := self._waiting[: self._max_size]:
            del self._waiting[: self._max_size]
            try:
                results = await self._work([item for item, _ in batch])
            except Exception as error:
                for _, answer in batch:
                    if not answer.done():
                        answer.set_exception(error)
            else:
                each = [None] * len(batch) if results is None else results
                for (_, answer), result in zip(batch, each, strict=True):
                    if not answer.done():
                        answer.set_result(result)
        self._running = None
