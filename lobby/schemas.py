"""Rooms, tables and listed players as clients see them."""

from dataclasses import dataclass
from typing import Literal, cast

from chessdada.players import models as player_models
from chessdada.players import schemas as players
from chessdada.players.names.shown_names import Namesakes, ShownNames
from chessdada.web.viewer import Sight, Viewer
from games.rules.terms import Color, Speed, TimeControl
from lobby import models

HostColor = Literal["white", "black", "random"]


@dataclass(frozen=True)
class Listed(players.Player):
    playing: str | None
    full_name: str | None
    shown_name: str


@dataclass(frozen=True)
class Room:
    slug: str
    name: str
    rated: bool
    online: int


@dataclass(frozen=True)
class Table:
    id: str
    room: str
    rated: bool
    host: players.Player
    opponent: players.Player | None
    initial: int
    increment: int
    speed: Speed
    color: HostColor
    drawn_color: Color | None  # the host's, once a random one has been drawn
    min_rating: int | None
    max_rating: int | None
    private: bool
    invited: str | None
    rematch_of: str | None
    spectators: int
    fen: str | None  # a set position


@dataclass(frozen=True)
class Queued:
    """A player's place in the pairing queue."""

    room: str
    initial: int
    increment: int


@dataclass(frozen=True)
class Progress:
    """What the site has done to find an opponent for a player who waits."""

    members_told: int = 0
    opponent_is_asked: bool = False  # Someone who fits is away, and has been called back.
    is_asked: bool = False  # An opponent is ready, and this player is the one who is away.


@dataclass(frozen=True)
class Queue:
    initial: int
    increment: int
    speed: Speed
    waiting: int


def listed(row: player_models.Player, sight: Sight, namesakes: Namesakes) -> Listed:
    """Describe a player from `online.players`, which adds the game that they are playing."""
    viewer = Viewer(sight=sight)
    return Listed(
        **vars(players.player(row)),
        playing=vars(row)["playing"] if sight.has_group(vars(row)["playing_in"]) else None,
        full_name=players.full_name(row, viewer),
        shown_name=ShownNames(viewer, namesakes).of(row),
    )


def room(row: models.Room, online: int) -> Room:
    return Room(row.slug, row.name, row.rated, online)


def table(row: models.Table, spectators: int = 0) -> Table:
    return Table(
        id=row.id,
        room=row.room.slug,
        rated=row.rated,
        host=players.player(row.host),
        opponent=players.player(row.opponent) if row.opponent else None,
        initial=row.initial,
        increment=row.increment,
        speed=row.time_control.speed,
        color=cast(HostColor, row.color),
        drawn_color=Color(row.drawn_color) if row.drawn_color else None,
        min_rating=row.min_rating,
        max_rating=row.max_rating,
        private=row.private,
        invited=row.invited.username if row.invited else None,
        rematch_of=row.rematch_of_id,
        spectators=spectators,
        fen=row.fen or None,
    )


def queue(initial: int, increment: int, waiting: int) -> Queue:
    return Queue(initial, increment, TimeControl(initial, increment).speed, waiting)
