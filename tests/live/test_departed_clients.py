"""Nothing is written to a client that has gone, since some event loops warn of each such write."""

import asyncio
import socket
import struct
import threading

import pytest
from uvicorn.loops import auto

from chessdada.live.http.requests import CHUNK_BYTES
from chessdada.ops import assets


@pytest.fixture
def plain_loop(monkeypatch):
    """Has the site use Python's loop, which warns from the fifth such write. uvloop never does."""
    monkeypatch.setattr(auto, "auto_loop_factory", lambda **_: asyncio.SelectorEventLoop)


@pytest.fixture
def site(plain_loop, site):
    assert isinstance(site.process.loop, asyncio.SelectorEventLoop)
    return site


def send_and_vanish(site, client, data):
    """Have some data and then a reset of the connection arrive while the server is busy."""
    is_busy, has_gone = threading.Event(), threading.Event()
    site.process.loop.call_soon_threadsafe(lambda: (is_busy.set(), has_gone.wait()))
    is_busy.wait()
    client.sendall(data)
    client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    client.close()
    has_gone.set()
    for _ in range(2):  # By the second answer, the server has dealt with the client that went.
        site.page("/").raise_for_status()


def test_a_large_file_is_not_sent_on_after_a_reset(site, caplog, settings):
    engine = f"{settings.STATIC_URL}{assets.version()}/vendor/stockfish.wasm"
    assert len(site.page(engine).content) > 5 * CHUNK_BYTES
    client = socket.create_connection(("127.0.0.1", site.port))
    send_and_vanish(site, client, f"GET {engine} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
    assert [each.getMessage() for each in caplog.records if each.name == "asyncio"] == []
