"""The one socket message that belongs to no app."""

from chessdada.live.connection import Connection
from chessdada.live.messages import Pong
from chessdada.live.registry import handles
from chessdada.web import scopes


@handles(Pong, needs=scopes.NOTHING)
async def pong(connection: Connection, request: Pong) -> None:
    connection.pong(request.n)
