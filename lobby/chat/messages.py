"""The socket messages of chat, blocks and reports."""

from datetime import datetime
from typing import Annotated

import msgspec

from chessdada.live.sockets.messages import Key, Message, Request
from chessdada.players.schemas import Player
from chessdada.words import Text

LineId = Annotated[int, msgspec.Meta(ge=1, le=2**63 - 1)]


class Say(Request, tag="chat.say"):
    text: str
    room: Key | None = None
    game: Key | None = None


class History(Request, tag="chat.history"):
    game: Key


class SendReport(Request, tag="report.send"):
    line: LineId | None = None
    game: Key | None = None
    text: str = ""


class BlockPlayer(Request, tag="player.block"):
    name: Key


class UnblockPlayer(Request, tag="player.unblock"):
    name: Key


class ChatSaid(Message, tag="chat.said", omit_defaults=True):
    line: int
    player: Player
    text: str
    at: datetime
    room: str | None = None
    game: str | None = None
    aside: bool = False


class ChatState(Message, tag="chat.state"):
    game: str
    chat_open: bool
    guest_chat: bool
    phrases: tuple[Text, ...] | None
    chat: list[ChatSaid]


class ChatSwitched(Message, tag="chat.switched"):
    room: str
    chat_open: bool
    guest_chat: bool
    phrases: tuple[Text, ...] | None


class BlocksChanged(Message, tag="player.blocks"):
    blocked: list[str]


class ChatDeleted(Message, tag="chat.deleted"):
    line: int


def room_group(room: str) -> str:
    return f"room:{room}"
