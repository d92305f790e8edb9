"""The socket handlers of chat, blocks and reports."""

import time

from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.sockets.routing import Socket, SocketRouter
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
async def say(socket: Socket, request: messages.Say) -> None:
    process, viewer = socket.process, socket.viewer
    if request.game is not None and request.room is None:
        game = await process.database.read(find_game, request.game, viewer)
        room = game.room
    elif request.room is not None and request.game is None:
        game, room = None, (await process.database.read(find_room, request.room, viewer)).slug
    else:
        raise BadMessage("Name either a room or a game.")
    await process[ChatBroadcaster].say(
        lines.Speech(socket.require_player_id(), room, game, request.text)
    )


@router.handles(messages.History, needs=scopes.PUBLIC)
async def history(socket: Socket, request: messages.History) -> dict[str, object]:
    process = socket.process
    game = await process.database.read(find_game, request.game, socket.viewer)
    watching = await process.database.read(spectators.counts, [game.id])
    read_at = time.monotonic()
    switches = await process.database.read(lines.switches, game.room)
    shown = switches.shown_to(socket.viewer)
    chat = (
        await process[ChatBroadcaster].history(game.room, game.id, socket.viewer)
        if shown.chat_open
        else []
    )
    socket.send(messages.ChatState(game.id, *shown, chat))
    process[ChatSwitchWatcher].watch(socket, game.room, switches, read_at)
    return {"spectators": watching.get(game.id, 0)}


@router.handles(messages.BlockPlayer, needs=scopes.SIGN_IN_ONLY)
async def block(socket: Socket, request: messages.BlockPlayer) -> None:
    process, player = socket.process, socket.require_player_id()
    await process.database.write(invitations.block, player, request.name)
    await process[ChangeFeed].deliver_own()


@router.handles(messages.UnblockPlayer, needs=scopes.SIGN_IN_ONLY)
async def unblock(socket: Socket, request: messages.UnblockPlayer) -> None:
    process, player = socket.process, socket.require_player_id()
    await process.database.write(blocks.unblock, player, request.name)
    await process[ChangeFeed].deliver_own()


@router.handles(messages.SendReport, needs=scopes.SIGN_IN_ONLY)
async def report(socket: Socket, request: messages.SendReport) -> None:
    about = (request.line, request.game, request.text)
    await socket.process.database.write(reports.send, socket.viewer, *about)
