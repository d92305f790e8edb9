"""The event loop that a single process uses on Windows.

Python's Proactor loop closes its listening socket when one `accept` fails, which a client causes by
resetting its connection early (https://github.com/python/cpython/issues/93821). The selector loop
does not have that fault, but on Windows it holds only 512 sockets.
"""

import asyncio
import logging
import socket
import sys
from typing import Any

assert sys.platform == "win32"

logger = logging.getLogger(__name__)

ERROR_NETNAME_DELETED = 64  # Windows reports a reset connection with this code.
RETRY_SECONDS = 0.1


def new_event_loop() -> asyncio.AbstractEventLoop:
    return asyncio.ProactorEventLoop(RetryingProactor())


class RetryingProactor(asyncio.IocpProactor):
    """Tries a failed `accept` again for as long as the listening socket is open."""

    def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
        return asyncio.create_task(self._accept_next(listener))

    async def _accept_next(self, listener: socket.socket) -> Any:
        while True:
            try:
                return await super().accept(listener)
            except OSError as error:
                if listener.fileno() == -1:
                    raise
                if not _is_reset(error):
                    logger.warning("A connection could not be accepted: %s", error)
                    await asyncio.sleep(RETRY_SECONDS)


def _is_reset(error: OSError) -> bool:
    return isinstance(error, ConnectionError) or error.winerror == ERROR_NETNAME_DELETED
