"""The socket handlers of chat, blocks and reports."""

import time

from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.sockets.connection import Connection
from chessdada.live.sockets.routing import SocketRouter
from chessdada.refusal import BadMessage
from chessdada.web import scopes
from games.models import find_game
from lobby.chat import lines, messages
from lobby.chat.broadcaster import ChatBroadcaster
from lobby.chat.switches import ChatSwitchWatcher
from lobby.moderation import blocks, reports
from lobby.presence import spectators
from lobby.tables import invitations
from lobby.tables.finding import find_room

router = SocketRouter()


@router.handles(messages.Say, needs=scopes.TO_PLAY)
async def say(connection: Connection, request: messages.Say) -> None:
    process, viewer = connection.process, connection.viewer
    if request.game is not None and request.room is None:
        game = await process.database.read(find_game, request.game, viewer)
        room = game.room
    elif request.room is not None and request.game is None:
        game, room = None, (await process.database.read(find_room, request.room, viewer)).slug
    else:
        raise BadMessage("Name either a room or a game.")
    await process[ChatBroadcaster].say(
        lines.Speech(connection.require_player_id(), room, game, request.text)
    )


@router.handles(messages.History, needs=scopes.PUBLIC)
async def history(connection: Connection, request: messages.History) -> dict[str, object]:
    process = connection.process
    game = await process.database.read(find_game, request.game, connection.viewer)
    watching = await process.database.read(spectators.counts, [game.id])
    read_at = time.monotonic()
    switches = await process.database.read(lines.switches, game.room)
    shown = switches.shown_to(connection.viewer)
    chat = (
        await process[ChatBroadcaster].history(game.room, game.id, connection.viewer)
        if shown.chat_open
        else []
    )
    connection.send(messages.ChatState(game.id, *shown, chat))
    process[ChatSwitchWatcher].watch(connection, game.room, switches, read_at)
    return {"spectators": watching.get(game.id, 0)}


@router.handles(messages.BlockPlayer, needs=scopes.SIGN_IN_ONLY)
async def block(connection: Connection, request: messages.BlockPlayer) -> None:
    process, player = connection.process, connection.require_player_id()
    await process.database.write(invitations.block, player, request.name)
    await process[ChangeFeed].deliver_own()


@router.handles(messages.UnblockPlayer, needs=scopes.SIGN_IN_ONLY)
async def unblock(connection: Connection, request: messages.UnblockPlayer) -> None:
    process, player = connection.process, connection.require_player_id()
    await process.database.write(blocks.unblock, player, request.name)
    await process[ChangeFeed].deliver_own()


@router.handles(messages.SendReport, needs=scopes.SIGN_IN_ONLY)
async def report(connection: Connection, request: messages.SendReport) -> None:
    about = (request.line, request.game, request.text)
    await connection.process.database.write(reports.send, connection.viewer, *about)
