"""The plain SQL that seats players for a game's start, and frees their seats at its ending."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple, cast

from chessdada.db import sql
from chessdada.players.models import Player
from chessdada.players.schemas import UNSHOWN
from lobby.models import Room, Seat, Table

_ROOM, _TABLE = sql.Columns(Room, "room"), sql.Columns(Table, "t")
_HOST, _INVITED = (sql.Columns(Player, alias, omit=UNSHOWN) for alias in ("host", "invited"))

# A place counts while its host is connected, and while any connection that holds it is open.
_HOSTS_CONNECTIONS = """
    SELECT 1 FROM lobby_presence here JOIN live_lease lease ON lease.id = here.lease
    WHERE here.player_id = t.host_id AND here.closed_at IS NULL
        AND t.held_by IN ('', here.connection)
"""
_ATTENDED = f"EXISTS ({_HOSTS_CONNECTIONS} AND NOT here.away)"
_REACHABLE = f"""(
    EXISTS ({_HOSTS_CONNECTIONS})
    OR t.kept_while_away AND EXISTS (SELECT 1 FROM notifications_device WHERE player_id = t.host_id)
)"""


class Seated(NamedTuple):
    table: str
    playing: bool


def room_called(slug: str) -> Room | None:
    return next(iter(_ROOM.select("FROM lobby_room room WHERE slug = %s", slug)), None)


def table_with_room(id: str) -> Table | None:
    rest = "FROM lobby_table t JOIN lobby_room room ON room.id = t.room_id WHERE t.id = %s"
    for table, room in sql.select([_TABLE, _ROOM], rest, id):
        table.room = room
        return cast(Table, table)
    return None


def hosts_of(table: str) -> list[int]:
    """Return a table's host, or nobody if the table has gone."""
    return [host for (host,) in sql.execute("SELECT host_id FROM lobby_table WHERE id = %s", table)]


def waiting_tables(ids: Collection[int]) -> Iterator[Table]:
    """Yield the live tables that these players wait at or are invited to, oldest first."""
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
    found = sql.select([_TABLE, _ROOM, _HOST, _INVITED], rest, *ids, *ids)
    for table, room, host, invited in found:
        table.room, table.host, table.invited = room, host, invited
        yield table


def live_games(players: Collection[int]) -> list[tuple[int, str, int]]:
    """Return each of these players who is in a live game, with the game and its White."""
    query = f"""
        SELECT seat.player_id, game.id, game.white_id
        FROM lobby_seat seat JOIN games_game game ON game.id = seat.table_id
        WHERE seat.player_id IN ({sql.marks(players)})
    """
    return sql.execute_for_many(query, 3, *players)


def seats_of(*players: int) -> dict[int, Seated | None]:
    query = f"""
        SELECT seat.player_id, t.id, t.game_id
        FROM lobby_seat seat JOIN lobby_table t ON t.id = seat.table_id
        WHERE seat.player_id IN ({sql.marks(players)})
    """
    rows = sql.execute(query, *players)
    return dict.fromkeys(players) | {player: Seated(id, bool(game)) for player, id, game in rows}


def add_table(table: Table) -> None:
    """Insert a table, and its host's seat if it is a live one."""
    sql.insert(table)
    if not table.days:
        sql.insert(Seat(player_id=table.host_id, table_id=table.id))


def seat_opponent(table: str, opponent: int, hosts_color: str) -> None:
    """Fill a table's free seat, and give the table the game that has its id."""
    query = """
        UPDATE lobby_table SET opponent_id = %s, game_id = id,
            drawn_color = CASE color WHEN 'random' THEN %s ELSE drawn_color END
        WHERE id = %s
    """
    sql.execute(query, opponent, hosts_color, table)
    sql.insert(Seat(player_id=opponent, table_id=table))


def delete_table(id: str) -> list[tuple[str, int | None, int, int | None, int | None]]:
    """Delete a table and its seats. If it was there, return its room, days and players."""
    sql.execute("DELETE FROM lobby_seat WHERE table_id = %s", id)
    query = """
        DELETE FROM lobby_table WHERE id = %s
        RETURNING (SELECT slug FROM lobby_room WHERE id = room_id), days,
            host_id, opponent_id, invited_id
    """
    return sql.execute(query, id)


def pairable_tables() -> list[Any]:
    """Return the values that pairing needs of each queue place and open table, oldest first."""
    query = f"""
        SELECT t.room_id, t.initial, t.increment,
            t.host_id, t.id, host.rating, t.queued_at, t.last_opponent, t.min_rating, t.max_rating,
            {_ATTENDED}, t.asked_at, t.opponent_is_asked
        FROM lobby_table t JOIN players_player host ON host.id = t.host_id
        WHERE t.game_id IS NULL AND {_REACHABLE}
            AND NOT t.private AND NOT host.bot AND t.fen = '' AND t.days IS NULL
        ORDER BY t.opened_at
    """
    return sql.execute_for_many(query, 13)


def is_attended(table: str) -> bool:
    """Say whether a table still waits, and its host is there to be paired."""
    query = f"SELECT 1 FROM lobby_table t WHERE t.id = %s AND t.game_id IS NULL AND {_ATTENDED}"
    return bool(sql.execute(query, table))


def is_connected(player: int, *, and_attentive: bool = False) -> bool:
    query = f"""
        SELECT 1 FROM lobby_presence here JOIN live_lease lease ON lease.id = here.lease
        WHERE here.player_id = %s AND here.closed_at IS NULL
            {"AND NOT here.away" if and_attentive else ""}
        LIMIT 1
    """
    return bool(sql.execute(query, player))


def has_either_blocked(one: int, other: int) -> bool:
    query = "SELECT 1 FROM lobby_block WHERE player_id IN (%s, %s) AND blocked_id IN (%s, %s)"
    return bool(sql.execute(query, one, other, one, other))


def latest_abort(player: int, until: int) -> int | None:
    """Return when a player last aborted a game."""
    query = "SELECT max(at) FROM lobby_abort WHERE player_id = %s AND at <= %s"
    latest: int | None = sql.execute(query, player, until)[0][0]
    return latest
