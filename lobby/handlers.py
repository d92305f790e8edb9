"""The socket handlers of the lobby, rooms and tables."""

from functools import partial

from chessdada.live.connection import Connection
from chessdada.live.registry import handles, handles_timed
from chessdada.web import scopes
from games.rules.terms import TimeControl
from lobby import messages
from lobby.listings.broadcaster import ListBroadcaster
from lobby.matchmaking import queue
from lobby.presence import online
from lobby.presence.tracker import PresenceTracker
from lobby.tables import invitations, seating
from lobby.tables.tracker import SeatTracker


@handles(messages.JoinLobby, needs=scopes.NOTHING)
async def join_lobby(connection: Connection, request: messages.JoinLobby) -> None:
    await connection.process[ListBroadcaster].follow_lobby(connection)


@handles(messages.JoinRoom, needs=scopes.NOTHING)
async def join_room(connection: Connection, request: messages.JoinRoom) -> None:
    process = connection.process
    room = await process.database.read(online.find_room, request.room)
    await process[PresenceTracker].enter(connection, room.slug)
    await process[ListBroadcaster].follow_room(connection, room.slug)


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
    opening = partial(seating.open_table, connection.require_player_id(), offer)
    return {"table": (await connection.process[SeatTracker].arrange(opening, connection.script)).id}


@handles(messages.Pair, needs=scopes.TO_PLAY)
async def pair(connection: Connection, request: messages.Pair) -> None:
    offer = seating.Offer(request.room, TimeControl(request.initial, request.increment))
    await connection.process[queue.Matchmaker].enter(
        connection.require_player_id(), offer, connection.script
    )


@handles(messages.Sit, needs=scopes.TO_INVITE)
async def sit(connection: Connection, request: messages.Sit) -> dict[str, object]:
    sitting = partial(seating.sit, connection.require_player_id(), request.table)
    return {
        "game": (await connection.process[SeatTracker].arrange(sitting, connection.script)).game_id
    }


@handles(messages.Rematch, needs=scopes.TO_INVITE)
async def rematch(connection: Connection, request: messages.Rematch) -> dict[str, object]:
    asking = partial(invitations.rematch, connection.require_player_id(), request.game)
    table = await connection.process[SeatTracker].arrange(asking, connection.script)
    return {"table": table.id, "game": table.game_id}


@handles(messages.Decline, needs=scopes.TO_INVITE)
async def decline(connection: Connection, request: messages.Decline) -> None:
    declining = partial(
        invitations.decline, connection.require_player_id(), request.table, request.reason
    )
    await connection.process[SeatTracker].arrange(declining)


@handles_timed(messages.Leave, needs=scopes.TO_INVITE)
async def leave(connection: Connection, request: messages.Leave, arrived: int) -> None:
    await connection.process[SeatTracker].leave(connection, request.table, arrived)
