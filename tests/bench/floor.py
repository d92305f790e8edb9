"""The floor: bare websockets on uvloop. It checks a move and relays it, and stores nothing."""

import asyncio
import itertools
import json
import sys

import chess
import uvloop
from websockets.asyncio.server import broadcast, serve
from websockets.exceptions import ConnectionClosed

games, ids = {}, itertools.count()


def obey(socket, message):
    """Returns the fields of the `ack`."""
    if message["type"] == "table.open":
        games[id := str(next(ids))] = (chess.Board(), [])
        return {"table": id}
    if message["type"] == "table.sit":
        return {}
    board, sockets = games[id := message["game"]]
    if message["type"] == "game.join":
        sockets.append(socket)
    elif message["type"] == "game.move":
        board.push(board.parse_uci(message["uci"]))
        moved = {"type": "game.moved", "game": id, "ply": message["ply"], "uci": message["uci"]}
        broadcast(sockets, json.dumps(moved))
    else:
        broadcast(sockets, json.dumps({"type": "game.ended", "game": id}))
        del games[id]
    return {}


async def converse(socket):
    try:
        await socket.send('{"type": "hello"}')
        async for frame in socket:
            message = json.loads(frame)
            ack = {"type": "ack", "id": message["id"], **obey(socket, message)}
            await socket.send(json.dumps(ack))
    except ConnectionClosed:
        pass


async def main(port):
    def health(socket, request):
        return socket.respond(200, "ok") if request.path == "/healthz" else None

    options = {"compression": None, "process_request": health, "backlog": 2048}
    async with serve(converse, "127.0.0.1", port, **options):
        await asyncio.Future()


if __name__ == "__main__":
    uvloop.run(main(int(sys.argv[1])))
