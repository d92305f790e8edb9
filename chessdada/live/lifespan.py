"""Starts and stops the process together with the ASGI server."""

from typing import Any

from chessdada.live.clock import Clock
from chessdada.live.process import Process


class Lifespan:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        await receive()
        process = Process(self._clock)
        await process.start()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await process.stop()
        await send({"type": "lifespan.shutdown.complete"})
