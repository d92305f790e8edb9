"""The socket messages of the lobby, rooms and tables."""

from typing import Annotated

import msgspec

from chessdada.live.sockets.messages import Key, Message, Order, Request
from chessdada.words import Text
from games.rules.terms import Color
from lobby import schemas
from lobby.chat.messages import ChatSaid

Rating = Annotated[int, msgspec.Meta(ge=0, le=1_000_000)]

LOBBY_GROUP = "lobby"  # the connections that have joined the lobby


class JoinLobby(Request, tag="lobby.join"):
    pass


class JoinRoom(Request, tag="room.join"):
    room: Key


class Open(Request, tag="table.open"):
    room: Key
    initial: int
    increment: int
    color: schemas.HostColor | None = None
    min_rating: Rating | None = None
    max_rating: Rating | None = None
    private: bool | None = None
    invite: Key | None = None
    fen: str | None = None
    kept_while_away: bool | None = None


class Pair(Request, tag="table.pair"):
    room: Key
    initial: int
    increment: int
    kept_while_away: bool | None = None


class Away(Request, tag="player.away"):
    away: bool


class Sit(Request, tag="table.sit"):
    table: Key

    @property
    def order(self) -> Order:
        return Order(self.table)  # Its game has the same id, and a move may follow at once.


class Leave(Request, tag="table.leave"):
    table: Key | None = None

    @property
    def order(self) -> Order:
        return Order(self.table, overtakes=self.table is not None)  # It may be a resignation.


class Decline(Request, tag="table.decline"):
    table: Key
    reason: Key | None = None


class Rematch(Request, tag="table.rematch"):
    game: Key


class Watch(Request, tag="table.watch"):
    table: Key


class LobbyState(Message, tag="lobby.state"):
    rooms: list[schemas.Room]
    online: int
    players: list[schemas.Listed]


class LobbyDiff(Message, tag="lobby.diff"):
    rooms: list[schemas.Room]
    online: int
    players: list[schemas.Listed]
    gone: list[str]


class ResultsChanged(Message, tag="results.changed"):
    within: int  # A page fetches the results at a random moment in this many milliseconds.


class RoomState(Message, tag="room.state"):
    room: str
    online: int
    players: list[schemas.Listed]
    tables: list[schemas.Table]
    queues: list[schemas.Queue]
    chat_open: bool
    guest_chat: bool
    phrases: tuple[Text, ...] | None
    chat: list[ChatSaid] = []


class RoomDiff(Message, tag="room.diff"):
    room: str
    online: int
    players: list[schemas.Listed]
    gone: list[str]
    tables: list[schemas.Table]
    closed: list[str]
    queues: list[schemas.Queue]
    chat_open: bool
    guest_chat: bool
    phrases: tuple[Text, ...] | None


class TableOpened(Message, tag="table.opened"):
    table: schemas.Table


class TableQueued(Message, tag="table.queued"):
    queued: schemas.Queued | None


class TableProgress(Message, tag="table.progress"):
    progress: schemas.Progress


class TableInvited(Message, tag="table.invited"):
    table: schemas.Table


class TableClosed(Message, tag="table.closed"):
    table: str


class TableDeclined(Message, tag="table.declined"):
    table: str
    reason: str
    message: str


class TableStatus(Message, tag="table.status"):
    table: str
    waiting: bool
    game: str | None
    invited_online: bool | None


class GameRematched(Message, tag="game.rematched"):
    game: str
    rematch: str


class GameStarted(Message, tag="game.started"):
    game: str
    color: Color


class GameSpectators(Message, tag="game.spectators"):
    game: str
    count: int


class SeatFreed(Message, tag="seat.freed"):
    """The player's game is over. Sockets that never joined it hear so too."""

    game: str


class DailyChanged(Message, tag="daily.changed"):
    my_move: int  # the number of games in which it is the player's move
    offers: int  # the number that name them
