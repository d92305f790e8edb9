"""The socket handlers of the lobby, rooms and tables, and what signing out does to a seat."""

from contextlib import suppress
from functools import partial

from django.http import HttpRequest

from chessdada.live.process.serving import process_of
from chessdada.live.sockets.routing import Socket, SocketRouter
from chessdada.players.models import Player
from chessdada.refusal import Refusal
from chessdada.web import scopes
from games.rules import set_positions
from games.rules.terms import TimeControl
from lobby import messages
from lobby.listings.broadcaster import ListBroadcaster
from lobby.matchmaking.matchmaker import Matchmaker
from lobby.models import Seat
from lobby.presence.tracker import PresenceTracker
from lobby.tables import invitations, seating
from lobby.tables.actions import TableActions
from lobby.tables.finding import find_room
from lobby.tables.watching import TableWatcher

router = SocketRouter()


@router.handles(messages.JoinLobby, needs=scopes.PUBLIC)
async def join_lobby(socket: Socket, request: messages.JoinLobby) -> None:
    await socket.process[ListBroadcaster].follow_lobby(socket)


@router.handles(messages.JoinRoom, needs=scopes.PUBLIC)
async def join_room(socket: Socket, request: messages.JoinRoom) -> None:
    process = socket.process
    room = await process.database.read(find_room, request.room, socket.viewer)
    await process[PresenceTracker].enter_room(socket, room.slug)
    await process[ListBroadcaster].follow_room(socket, room.slug)


@router.handles(messages.Open, needs=scopes.TO_INVITE)
async def open_table(socket: Socket, request: messages.Open) -> dict[str, object]:
    offer = seating.Offer(
        request.room,
        TimeControl(request.initial, request.increment),
        request.color or "random",
        request.min_rating,
        request.max_rating,
        bool(request.private),
        request.invite,
        set_positions.checked(request.fen),
        kept_while_away=bool(request.kept_while_away),
    )
    opening = partial(seating.open_table, socket.require_player_id(), offer)
    return {"table": (await socket.process[TableActions].change(opening, socket.api_client)).id}


@router.handles(messages.Pair, needs=scopes.TO_PLAY)
async def pair(socket: Socket, request: messages.Pair) -> None:
    control = TimeControl(request.initial, request.increment)
    offer = seating.Offer(request.room, control, kept_while_away=bool(request.kept_while_away))
    await socket.process[Matchmaker].join(socket.require_player_id(), offer, socket.api_client)


@router.handles(messages.Sit, needs=scopes.TO_INVITE)
async def sit(socket: Socket, request: messages.Sit) -> dict[str, object]:
    tables, player = socket.process[TableActions], socket.require_player_id()
    return {"game": (await tables.sit(player, request.table, socket.api_client)).game_id}


@router.handles(messages.Away, needs=scopes.TO_PLAY)
async def note_away(socket: Socket, request: messages.Away) -> None:
    await socket.process[PresenceTracker].note_away(socket, request.away)


@router.handles(messages.Rematch, needs=scopes.TO_INVITE)
async def rematch(socket: Socket, request: messages.Rematch) -> dict[str, object]:
    asking = partial(invitations.rematch, socket.require_player_id(), request.game)
    table = await socket.process[TableActions].change(asking, socket.api_client)
    return {"table": table.id, "game": table.game_id}


@router.handles(messages.Decline, needs=scopes.TO_INVITE)
async def decline(socket: Socket, request: messages.Decline) -> None:
    declining = partial(
        invitations.decline, socket.require_player_id(), request.table, request.reason
    )
    await socket.process[TableActions].change(declining)


@router.handles(messages.Watch, needs=scopes.PUBLIC)
async def watch(socket: Socket, request: messages.Watch) -> None:
    await socket.process[TableWatcher].watch(socket, request.table)


@router.handles_timed(messages.Leave, needs=scopes.TO_INVITE)
async def leave(socket: Socket, request: messages.Leave, arrived: int) -> None:
    await socket.process[TableActions].leave(socket, request.table, arrived)


def on_sign_out(request: HttpRequest, user: Player | None, **_: object) -> None:
    """Give up the seat of a player who signs out. This receives `user_logged_out`."""
    if user is not None and Seat.objects.filter(player=user).exists():
        with suppress(Refusal):  # The game has just ended, or will by the player's absence.
            process = process_of(request)
            process.call(process[TableActions].leave_everything(user.id))
