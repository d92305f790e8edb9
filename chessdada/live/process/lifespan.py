"""Starts and stops the process together with the ASGI server."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from chessdada.live.process import interpreter, open_files
from chessdada.live.process.clock import Clock
from chessdada.live.process.serving import PROCESS, Process, Service
from chessdada.live.server.websocket import ARRIVAL, RETIRE
from chessdada.refusal import Unavailable

ATTEMPTS = 20


class Lifespan:
    def __init__(self, clock: Clock, build_services: Callable[[Process], list[Service]]) -> None:
        self._clock = clock
        self._build_services = build_services

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        await receive()
        open_files.raise_limit()
        process = Process(self._clock, self._build_services)
        try:
            await _start(process)
        except Unavailable as error:
            cause = f"The database cannot be used: {error.__cause__}"
            await send({"type": "lifespan.startup.failed", "message": cause})
            return
        interpreter.tune()
        scope["state"][PROCESS] = process
        scope["state"][RETIRE] = process.retire
        scope["state"][ARRIVAL] = self._clock.arrival
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await process.stop()
        await send({"type": "lifespan.shutdown.complete"})


async def _start(process: Process) -> None:
    """Start, waiting a while for the database, since a worker that fails stops all the others."""
    for _ in range(ATTEMPTS - 1):
        with suppress(Unavailable):
            return await process.start()
        await asyncio.sleep(1)
    return await process.start()
