"""The socket handlers of a game."""

from collections.abc import Callable

from chessdada.live.sockets.connection import Connection
from chessdada.live.sockets.routing import SocketRouter
from chessdada.web import scopes
from games import messages
from games.live.connections import GameConnections
from games.live.referee import Referee
from games.live.small_boards import FollowBoards, SmallBoards
from games.rules import commands
from games.rules.terms import Color

router = SocketRouter()


@router.handles_timed(messages.Join, needs=scopes.PUBLIC)
async def join(connection: Connection, request: messages.Join, arrived: int) -> None:
    await connection.process[GameConnections].join(connection, request.game, arrived)


@router.handles_timed(messages.Move, needs=scopes.TO_PLAY)
async def move(connection: Connection, request: messages.Move, arrived: int) -> None:
    await connection.process[GameConnections].move(connection, request, arrived)


@router.handles(messages.Leaving, needs=scopes.TO_PLAY)
async def leaving(connection: Connection, request: messages.Leaving) -> None:
    await connection.process[GameConnections].note_leaving(connection, request.game)


@router.handles_timed(messages.Resign, needs=scopes.TO_PLAY)
async def resign(connection: Connection, request: messages.Resign, arrived: int) -> None:
    await _submit(connection, request.game, commands.Resign, arrived)


@router.handles_timed(messages.Abort, needs=scopes.TO_PLAY)
async def abort(connection: Connection, request: messages.Abort, arrived: int) -> None:
    await _submit(connection, request.game, commands.Abort, arrived)


@router.handles_timed(messages.Draw, needs=scopes.TO_PLAY)
async def draw(connection: Connection, request: messages.Draw, arrived: int) -> None:
    await _submit(connection, request.game, commands.Draw, arrived)


@router.handles_timed(messages.Decline, needs=scopes.TO_PLAY)
async def decline(connection: Connection, request: messages.Decline, arrived: int) -> None:
    await _submit(connection, request.game, commands.Decline, arrived)


@router.handles_timed(messages.Takeback, needs=scopes.TO_PLAY)
async def takeback(connection: Connection, request: messages.Takeback, arrived: int) -> None:
    await _submit(connection, request.game, commands.Takeback, arrived)


@router.handles_timed(messages.DeclineTakeback, needs=scopes.TO_PLAY)
async def decline_takeback(
    connection: Connection, request: messages.DeclineTakeback, arrived: int
) -> None:
    await _submit(connection, request.game, commands.DeclineTakeback, arrived)


@router.handles_timed(messages.GiveTime, needs=scopes.TO_PLAY)
async def give_time(connection: Connection, request: messages.GiveTime, arrived: int) -> None:
    await _submit(connection, request.game, commands.GiveTime, arrived)


@router.handles(FollowBoards, needs=scopes.PUBLIC)
async def follow_boards(connection: Connection, request: FollowBoards) -> None:
    await connection.process[SmallBoards].follow(connection, request.games)


async def _submit(
    connection: Connection, game: str, command: Callable[[Color], commands.Command], arrived: int
) -> None:
    await connection.process[Referee].submit_for(
        connection.require_player_id(), game, command, arrived
    )
