"""The socket handlers of chat, blocks and reports."""

from chessdada.live.connection import Connection
from chessdada.live.registry import handles
from chessdada.wire import scopes
from chessdada.wire.refusal import BadMessage
from games.models import find_game
from lobby import blocks, invitations, online, reports
from lobby.chat import lines, messages
from lobby.chat.crier import Crier
from lobby.chat.switches import Switches
from lobby.gallery import Gallery
from lobby.usher import Usher


@handles(messages.Say, needs=scopes.TO_PLAY)
async def say(connection: Connection, request: messages.Say) -> None:
    process = connection.process
    if request.game is not None and request.room is None:
        game = await process.database.read(find_game, request.game)
        room = game.room
    elif request.room is not None and request.game is None:
        game, room = None, (await process.database.read(online.find_room, request.room)).slug
    else:
        raise BadMessage("Name either a room or a game.")
    await process[Crier].say(lines.Speech(connection.signed_in, room, game, request.text))


@handles(messages.History, needs=scopes.NOTHING)
async def history(connection: Connection, request: messages.History) -> dict[str, object]:
    process = connection.process
    game = await process.database.read(find_game, request.game)
    is_open = await process.database.read(lines.is_open, game.room)
    chat = await process[Crier].history(game.room, game.id, connection.player) if is_open else []
    connection.send(messages.ChatState(game.id, is_open, chat))
    process[Switches].watch(connection, game.room, is_open)
    return {"spectators": process[Gallery].counts.get(request.game, 0)}


@handles(messages.BlockPlayer, needs=scopes.A_SIGN_IN)
async def block(connection: Connection, request: messages.BlockPlayer) -> None:
    process, player = connection.process, connection.signed_in
    other = await process.database.write(invitations.block, player, request.name)
    await process[Usher].seats_changed([player, other])


@handles(messages.UnblockPlayer, needs=scopes.A_SIGN_IN)
async def unblock(connection: Connection, request: messages.UnblockPlayer) -> None:
    await connection.process.database.write(blocks.unblock, connection.signed_in, request.name)


@handles(messages.SendReport, needs=scopes.A_SIGN_IN)
async def report(connection: Connection, request: messages.SendReport) -> None:
    about = (request.line, request.game, request.text)
    await connection.process.database.write(reports.send, connection.signed_in, *about)
