"""The one socket message that belongs to no app."""

from chessdada.live.connection import Connection
from chessdada.live.messages import Pong
from chessdada.live.routing import SocketRouter
from chessdada.web import scopes

router = SocketRouter()


@router.handles(Pong, needs=scopes.PUBLIC)
async def pong(connection: Connection, request: Pong) -> None:
    connection.pong(request.n)
