"""The socket handler for a player's preferences."""

from chessdada.live.connection import Connection
from chessdada.live.messages import Request
from chessdada.live.routing import SocketRouter
from chessdada.players.models import Player
from chessdada.web import scopes

router = SocketRouter()


class Prefer(Request, tag="player.prefer"):
    hides_ratings: bool


@router.handles(Prefer, needs=scopes.SIGN_IN_ONLY)
async def prefer(connection: Connection, request: Prefer) -> None:
    me = Player.objects.filter(id=connection.require_player_id())
    await connection.process.database.write(me.update, hides_ratings=request.hides_ratings)
