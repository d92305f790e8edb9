"""Reads where players sit, and which tables they are invited to."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from chessdada.db import sql
from chessdada.players.models import Player
from chessdada.players.schemas import UNSHOWN
from games.rules.terms import Color
from lobby import schemas
from lobby.models import Table
from lobby.tables.finding import ROOM_COLUMNS, TABLE_COLUMNS

_HOST, _INVITED = (sql.Columns(Player, alias, omit=UNSHOWN) for alias in ("host", "invited"))


@dataclass
class Place:
    """A player is at a waiting table, in the queue, in a game, or nowhere."""

    table: schemas.Table | None = None
    queued: schemas.Queued | None = None
    game: str | None = None
    color: Color | None = None
    invitations: list[schemas.Table] = field(default_factory=list)

    @property
    def waiting_tables(self) -> list[str]:
        return [table.id for table in (self.table, *self.invitations) if table]


NOWHERE = Place()


def places(ids: Collection[int]) -> dict[int, Place]:
    """Return these players' places. One who is nowhere may be left out."""
    found: dict[int, Place] = {}
    # Waiting tables are read first: one that starts to play in between is then found twice,
    # where the other order would miss it.
    for table in _waiting_tables(ids):
        place = found.setdefault(table.host_id, Place())
        if table.queued_at is None:
            place.table = schemas.table(table)
        else:
            place.queued = schemas.Queued(table.room.slug, table.initial, table.increment)
        if table.invited_id:
            found.setdefault(table.invited_id, Place()).invitations.append(schemas.table(table))
    playing = f"""
        SELECT seat.player_id, game.id, game.white_id
        FROM lobby_seat seat JOIN games_game game ON game.id = seat.table_id
        WHERE seat.player_id IN ({sql.marks(ids)})
    """
    for player, game, white in sql.execute_for_many(playing, 3, *ids):
        place = found.setdefault(player, Place())
        place.table, place.queued, place.game = None, None, game
        place.color = Color.WHITE if player == white else Color.BLACK
    return found


def place_of(player: int) -> Place:
    return places([player]).get(player, NOWHERE)


def _waiting_tables(ids: Collection[int]) -> Iterator[Table]:
    # Asked for tables with no game instead of no opponent, SQLite would go through all of those.
    rest = f"""
        FROM lobby_table t
        JOIN lobby_room room ON room.id = t.room_id
        JOIN players_player host ON host.id = t.host_id
        LEFT JOIN players_player invited ON invited.id = t.invited_id
        WHERE (t.host_id IN ({sql.marks(ids)}) OR t.invited_id IN ({sql.marks(ids)}))
            AND t.opponent_id IS NULL AND t.days IS NULL
        ORDER BY t.opened_at
    """
    found = sql.select([TABLE_COLUMNS, ROOM_COLUMNS, _HOST, _INVITED], rest, *ids, *ids)
    for table, room, host, invited in found:
        table.room, table.host, table.invited = room, host, invited
        yield table
