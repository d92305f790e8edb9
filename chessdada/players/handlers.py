"""The socket handler for a player's preferences."""

from chessdada.live.sockets.messages import Request
from chessdada.live.sockets.routing import Socket, SocketRouter
from chessdada.players import preferences
from chessdada.players.preferences import Preferences
from chessdada.web import scopes

router = SocketRouter()


class Prefer(Request, tag="player.prefer"):
    """Any of the `Preferences`. One that is left out stays as it was."""

    hides_ratings: bool | None = None
    figurines: bool | None = None
    theme: preferences.Theme | None = None
    board: preferences.BoardColors | None = None
    pieces: preferences.Pieces | None = None
    board_size: preferences.BoardSize | None = None
    sound: bool | None = None
    premoves: bool | None = None
    always_queen: bool | None = None
    confirm_moves: bool | None = None
    legal_moves: bool | None = None


@router.handles(Prefer, needs=scopes.SIGN_IN_ONLY)
async def prefer(socket: Socket, request: Prefer) -> None:
    given = {name: getattr(request, name) for name in Preferences.__struct_fields__}
    choices = {name: value for name, value in given.items() if value is not None}
    player = socket.require_player_id()
    await socket.process.database.write(preferences.choose, player, choices)
