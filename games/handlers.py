"""The socket handlers of a game."""

from collections.abc import Callable

from chessdada.live.connection import Connection
from chessdada.live.registry import handles
from chessdada.wire import scopes
from games import messages
from games.boards import Boards
from games.referee import Referee
from games.rules import commands
from games.rules.terms import Color


@handles(messages.Join, needs=scopes.NOTHING)
async def join(connection: Connection, request: messages.Join) -> None:
    await connection.process[Boards].join(connection, request.game)


@handles(messages.Move, needs=scopes.TO_PLAY)
async def move(connection: Connection, request: messages.Move) -> None:
    await connection.process[Boards].move(connection, request.game, request.ply, request.uci)


@handles(messages.Leaving, needs=scopes.TO_PLAY)
async def leaving(connection: Connection, request: messages.Leaving) -> None:
    await connection.process[Boards].give_notice(connection, request.game)


@handles(messages.Resign, needs=scopes.TO_PLAY)
async def resign(connection: Connection, request: messages.Resign) -> None:
    await _submit(connection, request.game, commands.Resign)


@handles(messages.Abort, needs=scopes.TO_PLAY)
async def abort(connection: Connection, request: messages.Abort) -> None:
    await _submit(connection, request.game, commands.Abort)


@handles(messages.Draw, needs=scopes.TO_PLAY)
async def draw(connection: Connection, request: messages.Draw) -> None:
    await _submit(connection, request.game, commands.Draw)


@handles(messages.Decline, needs=scopes.TO_PLAY)
async def decline(connection: Connection, request: messages.Decline) -> None:
    await _submit(connection, request.game, commands.Decline)


async def _submit(
    connection: Connection, game: str, command: Callable[[Color], commands.Command]
) -> None:
    referee = connection.process[Referee]
    await referee.submit_for(connection.signed_in, game, command, connection.arrived)
