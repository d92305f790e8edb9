"""A WebSocket over TLS, for tests that are not asynchronous."""

import asyncio
from contextlib import ExitStack

from anyio.from_thread import start_blocking_portal
from websockets.asyncio.client import connect


class SecureSocket:
    """Offers the calls of the `websockets.sync` client that a `Tab` uses.

    That client reads and writes on two threads, which OpenSSL does not allow, and now and then it
    hangs for good. This one does both on the thread of one event loop.
    """

    def __init__(self, url, **options):
        with ExitStack() as stack:
            self._portal = stack.enter_context(start_blocking_portal())
            opening = self._portal.wrap_async_context_manager(connect(url, **options))
            self.connection = stack.enter_context(opening)
            self.close = stack.pop_all().close

    def send(self, text):
        self._portal.call(self.connection.send, text)

    def recv(self, patience):
        return self._portal.call(lambda: asyncio.wait_for(self.connection.recv(), patience))
