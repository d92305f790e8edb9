"""The one socket message that belongs to no app."""

from chessdada.live.sockets.connection import Connection
from chessdada.live.sockets.messages import Pong
from chessdada.live.sockets.routing import SocketRouter
from chessdada.web import scopes

router = SocketRouter()


@router.handles(Pong, needs=scopes.PUBLIC)
async def pong(connection: Connection, request: Pong) -> None:
    connection.pong(request.n)
