"""The one socket message that belongs to no app."""

from chessdada.live.sockets.messages import Pong
from chessdada.live.sockets.routing import Socket, SocketRouter
from chessdada.web import scopes

router = SocketRouter()


@router.handles(Pong, needs=scopes.PUBLIC)
async def pong(socket: Socket, request: Pong) -> None:
    socket.pong(request.n, socket.process.clock.now())
