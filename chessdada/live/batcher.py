"""Work that is done one round at a time, for everyone who has asked since the last round began."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class Batcher(Generic[Item, Result]):
    """So many moves share one commit, and many changes one reading. It never idles.

    `work` is given the items that wait, up to `most`. It returns a result for each, or else None.
    """

    def __init__(
        self,
        work: Callable[[list[Item]], Awaitable[Sequence[Result] | None]],
        most: int | None = None,
    ) -> None:
        self._work = work
        self._most = most
        self._waiting: list[tuple[Item, asyncio.Future[Any]]] = []
        self._running: asyncio.Task[None] | None = None

    def submit(self, item: Item) -> asyncio.Future[Result]:
        """The answer comes from a round that starts after this call."""
        answer: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, answer))
        if self._running is None:
            self._running = asyncio.create_task(self._run())
        return answer

    async def _run(self) -> None:
        while batch := self._waiting[: self._most]:
            del self._waiting[: self._most]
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
