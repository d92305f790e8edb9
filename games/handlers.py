"""The socket handlers of a game."""

from collections.abc import Callable

from chessdada.live.sockets.routing import Socket, SocketRouter
from chessdada.web import scopes
from games import messages
from games.live.connections import GameConnections
from games.live.referee import Referee
from games.live.small_boards import FollowBoards, SmallBoards
from games.rules import commands
from games.rules.terms import Color

# The messages that say nothing but which game they are about, each with its command.
PLAIN_COMMANDS: dict[type[messages.AboutAGame], Callable[[Color], commands.Command]] = {
    messages.Resign: commands.Resign,
    messages.Abort: commands.Abort,
    messages.Draw: commands.Draw,
    messages.Decline: commands.Decline,
    messages.Takeback: commands.Takeback,
    messages.DeclineTakeback: commands.DeclineTakeback,
    messages.GiveTime: commands.GiveTime,
}

router = SocketRouter()


@router.handles_timed(messages.Join, needs=scopes.PUBLIC)
async def join(socket: Socket, request: messages.Join, arrived: int) -> None:
    await socket.process[GameConnections].join(socket, request.game, arrived)


@router.handles_timed(messages.Move, needs=scopes.TO_PLAY)
async def move(socket: Socket, request: messages.Move, arrived: int) -> None:
    await socket.process[GameConnections].move(socket, request, arrived)


@router.handles(messages.Leaving, needs=scopes.TO_PLAY)
async def leaving(socket: Socket, request: messages.Leaving) -> None:
    await socket.process[GameConnections].note_leaving(socket, request.game)


@router.handles(FollowBoards, needs=scopes.PUBLIC)
async def follow_boards(socket: Socket, request: FollowBoards) -> None:
    await socket.process[SmallBoards].follow(socket, request.games)


async def submit(socket: Socket, request: messages.AboutAGame, arrived: int) -> None:
    await socket.process[Referee].submit_for(
        socket.require_player_id(), request.game, PLAIN_COMMANDS[type(request)], arrived
    )


for plain in PLAIN_COMMANDS:
    router.handles_timed(plain, needs=scopes.TO_PLAY)(submit)
