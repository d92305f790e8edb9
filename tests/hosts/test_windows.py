"""Python's real Proactor loop, over a stand-in for the part of it that needs Windows."""

import asyncio
import errno
import select
import socket
import sys
from asyncio.proactor_events import BaseProactorEventLoop

import pytest

from chessdada.ops import server
from tests.harness.clients import PATIENCE


class Proactor:
    """Completes an operation when `select` finds its socket ready."""

    failures = []  # The next connections are lost with these errors.

    def __init__(self):
        self.waiting = {}

    def set_loop(self, loop):
        self.loop = loop

    def accept(self, listener):
        def finish():
            connection, address = listener.accept()
            if self.failures:
                connection.close()
                raise self.failures.pop()
            return connection, address

        return self.when_readable(listener, finish)

    def recv_into(self, connection, buffer):
        return self.when_readable(connection, lambda: connection.recv_into(buffer))

    def when_readable(self, source, finish):
        self.waiting[source] = (self.loop.create_future(), finish)
        return self.waiting[source][0]

    def select(self, timeout):
        self.waiting = {key: each for key, each in self.waiting.items() if not each[0].done()}
        for source in select.select(self.waiting, [], [], timeout)[0]:
            future, finish = self.waiting.pop(source)
            try:
                future.set_result(finish())
            except OSError as error:
                future.set_exception(error)
        return []

    def _stop_serving(self, listener):
        pass

    def close(self):
        pass


class ProactorEventLoop(BaseProactorEventLoop):
    def __init__(self, proactor=None):
        super().__init__(proactor or Proactor())


@pytest.fixture
def windows_loop(monkeypatch):
    """The loop that `serve` would choose on Windows."""
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setitem(sys.modules, "uvloop", None)
        patch.setattr(asyncio, "IocpProactor", Proactor, raising=False)
        patch.setattr(asyncio, "ProactorEventLoop", ProactorEventLoop, raising=False)
        loop = server.configuration("chessdada.asgi:build").get_loop_factory()()
    yield loop
    loop.close()


def windows_error(code, winerror):
    error = OSError(code, "It failed")
    error.winerror = winerror
    return error


@pytest.mark.parametrize(
    "failure",
    [(errno.EINVAL, 64), (errno.ECONNRESET, 10054), (errno.ENOBUFS, 10055)],
    ids=["name deleted", "reset", "no buffers"],
)
def test_the_server_keeps_accepting_after_a_connection_fails(windows_loop, monkeypatch, failure):
    async def connect_twice():
        accepted = asyncio.Queue()

        class Noting(asyncio.Protocol):
            def connection_made(self, transport):
                accepted.put_nowait(transport.get_extra_info("peername"))
                transport.close()

        listener = server.listen("127.0.0.1", 0)
        address = listener.getsockname()
        async with await windows_loop.create_server(Noting, sock=listener):
            with socket.create_connection(address), socket.create_connection(address) as second:
                assert await asyncio.wait_for(accepted.get(), PATIENCE) == second.getsockname()

    monkeypatch.setattr(Proactor, "failures", [windows_error(*failure)])
    assert isinstance(windows_loop, BaseProactorEventLoop)  # The other kind holds 512 sockets.
    windows_loop.run_until_complete(connect_twice())
