"""The socket handlers of the lobby, rooms and tables."""

from chessdada.live.connection import Connection
from chessdada.live.registry import handles
from chessdada.wire.refusal import Code, Refusal
from games.rules.terms import TimeControl
from lobby import messages, online
from lobby.lists import Lists
from lobby.presence import Register
from lobby.seating import Offer
from lobby.usher import Usher


@handles(messages.JoinLobby, for_visitors=True)
async def join_lobby(connection: Connection, request: messages.JoinLobby) -> None:
    await connection.process[Lists].follow_lobby(connection)


@handles(messages.JoinRoom, for_visitors=True)
async def join_room(connection: Connection, request: messages.JoinRoom) -> None:
    process = connection.process
    room = await process.database.read(online.find_room, request.room)
    await process[Register].enter(connection, room.slug)
    await process[Lists].follow_room(connection, room.slug)


@handles(messages.Open)
async def open_table(connection: Connection, request: messages.Open) -> dict[str, object]:
    if request.invite is not None:
        raise Refusal(Code.BAD_MESSAGE, "Invitations are not supported. Open a private table.")
    offer = Offer(
        request.room,
        TimeControl(request.initial, request.increment),
        request.color or "random",
        request.min_rating,
        request.max_rating,
        bool(request.private),
    )
    return {"table": await connection.process[Usher].open_table(connection.signed_in, offer)}


@handles(messages.Sit)
async def sit(connection: Connection, request: messages.Sit) -> dict[str, object]:
    return {"game": await connection.process[Usher].sit(connection.signed_in, request.table)}


@handles(messages.Leave)
async def leave(connection: Connection, request: messages.Leave) -> None:
    await connection.process[Usher].leave(connection.signed_in, request.table, connection.arrived)
