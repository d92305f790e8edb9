"""The one socket message that belongs to no app."""

from chessdada.live.connection import Connection
from chessdada.live.messages import Pong
from chessdada.live.registry import handles


@handles(Pong, for_visitors=True)
async def pong(connection: Connection, request: Pong) -> None:
    connection.pong(request.n)
