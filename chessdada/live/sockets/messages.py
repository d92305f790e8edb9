"""The shape of socket messages, and those that belong to no app."""

from typing import Annotated, NamedTuple

import msgspec
from django.utils import translation
from websockets.frames import Frame, Opcode

from chessdada.words import json_encoder

Id = (
    Annotated[int, msgspec.Meta(ge=-(2**63), le=2**63 - 1)]
    | Annotated[str, msgspec.Meta(max_length=100)]
)
# The name of a room, table, game or player. PostgreSQL refuses a NUL.
Key = Annotated[str, msgspec.Meta(max_length=100, pattern=r"^[^\x00]*$")]

_encoder = msgspec.json.Encoder()


class Order(NamedTuple):
    """Which of its socket's earlier messages a request waits for. Usually that is all of them."""

    game: str | None = None  # the game that it acts on
    overtakes: bool = False  # It waits only for those that act on the same game.


class Request(msgspec.Struct, kw_only=True, tag_field="type"):
    """What a client sends."""

    id: Id | None = None

    @property
    def order(self) -> Order:
        return Order()

    @property
    def about_game(self) -> str | None:
        """The game that this names, if any."""
        return self.order.game or getattr(self, "game", None)


class Message(msgspec.Struct, tag_field="type"):
    """What the server sends."""


class Pong(Request, tag="pong"):
    n: int

    @property
    def order(self) -> Order:
        # Number 0 answers no ping. A client sends it to learn that all before it is done.
        return Order(overtakes=self.n != 0)


class Ping(Message, tag="ping"):
    n: int
    games: dict[str, int]
    # The milliseconds in which a player who is away from their game's board must return to it.
    return_within: int | msgspec.UnsetType = msgspec.UNSET


class ServerStatus(Message, tag="server.status"):
    available: bool


class Error(Message, tag="error"):
    id: Id | None
    code: str
    message: str


class Outgoing:
    """A message on its way to some connections.

    It is encoded once for all of their sockets, or once for each language if it has a phrase.
    """

    __slots__ = ("_frame", "_translated", "message")

    def __init__(self, message: Message | dict[str, object]) -> None:
        self.message = message
        self._frame = b""
        self._translated: dict[str, bytes] | None = None

    def frame(self, language: str) -> bytes:
        if self._frame:
            return self._frame
        if self._translated is None:
            try:
                self._frame = _framed(_encoder.encode(self.message))
                return self._frame
            except TypeError:  # The plain encoder has met a phrase.
                self._translated = {}
        if language not in self._translated:
            with translation.override(language):
                self._translated[language] = _framed(json_encoder.encode(self.message))
        return self._translated[language]


def _framed(text: bytes) -> bytes:
    return Frame(Opcode.TEXT, text).serialize(mask=False)
