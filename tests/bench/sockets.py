"""A client that is cheap enough to leave the server the bottleneck."""

import asyncio
import itertools
import time

import msgspec
from picows import WSListener, WSMsgType, ws_connect

CONNECTING_AT_ONCE = 100


class Socket(WSListener):
    def __init__(self):
        self._ids = itertools.count()
        self._awaited = {}
        self._is_closed = False
        self.hello = self.expect("hello")
        self.moves_heard = 0
        self.pauses_heard = 0

    def expect(self, key):
        """The next message of a type, the move of a ply, or the answer to an id."""
        future = self._awaited[key] = asyncio.get_running_loop().create_future()
        if self._is_closed:
            self._fail(ConnectionError("The socket closed."))
        return future

    def send(self, type, **fields):
        id = f"#{next(self._ids)}"
        self.transport.send(WSMsgType.TEXT, msgspec.json.encode({"type": type, "id": id, **fields}))
        return id

    async def ask(self, type, **fields):
        return await self.expect(self.send(type, **fields))

    def close(self):
        self.transport.disconnect(graceful=False)

    def on_ws_connected(self, transport):
        self.transport = transport

    def on_ws_frame(self, transport, frame):
        if frame.msg_type == WSMsgType.CLOSE:
            self._fail(ConnectionError(f"The server closed: {frame.get_close_message().decode()}"))
        if frame.msg_type != WSMsgType.TEXT:
            return
        if frame.payload_size > 4000 and not self._awaited:
            return  # A list that nobody is waiting for.
        message = msgspec.json.decode(frame.get_payload_as_memoryview())
        key = message["type"]
        if key == "game.moved":
            key, message["heard_at"] = message["ply"], time.perf_counter()
            self.moves_heard += 1
        elif key == "ack":
            key = message["id"]
        elif key == "ping":
            transport.send(WSMsgType.TEXT, b'{"type":"pong","n":%d}' % message["n"])
        elif key == "game.clock":
            self.pauses_heard += message["clock"]["paused"]
        elif key == "error":
            self._fail(ConnectionError(f"{message['code']}: {message['message']}"))
        if (future := self._awaited.pop(key, None)) and not future.done():
            future.set_result(message)

    def on_ws_disconnected(self, transport):
        self._is_closed = True
        self._fail(ConnectionError("The socket closed."))

    def _fail(self, error):
        while self._awaited:
            if not (future := self._awaited.popitem()[1]).done():
                future.set_exception(error)
                future.exception()  # Of the several that a player awaits, one will be reported.


async def connect(url, player=None, patience=60, address=None):
    headers = {} if player is None else {"Authorization": f"Bearer token-{player}"}
    endpoint = url.replace("http", "ws") + "/ws"
    options = {"extra_headers": headers, "websocket_handshake_timeout": None}
    if address:
        options["local_addr"] = (address, 0)
    async with asyncio.timeout(patience):
        _, socket = await ws_connect(Socket, endpoint, read_buffer_init_size=2048, **options)
        try:
            await socket.hello
        except BaseException:
            socket.close()
            raise
    return socket


async def connect_all(url_of, players, address_of=lambda number: None):
    turn = asyncio.Semaphore(CONNECTING_AT_ONCE)

    async def one(number, player):
        async with turn:
            return await connect(url_of(number), player, address=address_of(number))

    return await asyncio.gather(*itertools.starmap(one, enumerate(players)))
