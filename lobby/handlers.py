"""The socket handlers of the lobby, rooms and tables."""

from functools import partial

from chessdada.live.connection import Connection
from chessdada.live.registry import handles, handles_timed
from chessdada.wire import scopes
from games.rules.terms import TimeControl
from lobby import invitations, messages, online, queue, seating
from lobby.lists import Lists
from lobby.presence import Register
from lobby.usher import Usher


@handles(messages.JoinLobby, needs=scopes.NOTHING)
async def join_lobby(connection: Connection, request: messages.JoinLobby) -> None:
    await connection.process[Lists].follow_lobby(connection)


@handles(messages.JoinRoom, needs=scopes.NOTHING)
async def join_room(connection: Connection, request: messages.JoinRoom) -> None:
    process = connection.process
    room = await process.database.read(online.find_room, request.room)
    await process[Register].enter(connection, room.slug)
    await process[Lists].follow_room(connection, room.slug)


@handles(messages.Open, needs=scopes.TO_INVITE)
async def open_table(connection: Connection, request: messages.Open) -> dict[str, object]:
    offer = seating.Offer(
        request.room,
        TimeControl(request.initial, request.increment),
        request.color or "random",
        request.min_rating,
        request.max_rating,
        bool(request.private),
        request.invite,
    )
    opening = partial(seating.open_table, connection.signed_in, offer)
    return {"table": (await connection.process[Usher].arrange(opening, connection.script)).id}


@handles(messages.Pair, needs=scopes.TO_PLAY)
async def pair(connection: Connection, request: messages.Pair) -> None:
    offer = seating.Offer(request.room, TimeControl(request.initial, request.increment))
    await connection.process[queue.Pairer].enter(connection.signed_in, offer, connection.script)


@handles(messages.Sit, needs=scopes.TO_INVITE)
async def sit(connection: Connection, request: messages.Sit) -> dict[str, object]:
    sitting = partial(seating.sit, connection.signed_in, request.table)
    return {"game": (await connection.process[Usher].arrange(sitting, connection.script)).game_id}


@handles(messages.Rematch, needs=scopes.TO_INVITE)
async def rematch(connection: Connection, request: messages.Rematch) -> dict[str, object]:
    asking = partial(invitations.rematch, connection.signed_in, request.game)
    table = await connection.process[Usher].arrange(asking, connection.script)
    return {"table": table.id, "game": table.game_id}


@handles(messages.Decline, needs=scopes.TO_INVITE)
async def decline(connection: Connection, request: messages.Decline) -> None:
    declining = partial(invitations.decline, connection.signed_in, request.table, request.reason)
    await connection.process[Usher].arrange(declining)


@handles_timed(messages.Leave, needs=scopes.TO_INVITE)
async def leave(connection: Connection, request: messages.Leave, arrived: int) -> None:
    await connection.process[Usher].leave(connection, request.table, arrived)
