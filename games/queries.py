"""The plain SQL of a game's moves, its start and its ending."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from django.db import IntegrityError

from chessdada.db import sql
from games.models import GAME_COLUMNS, Game
from games.rules.terms import Color

ROWS_PER_INSERT = 200
GAMES_PER_QUERY = 1000


class EventRow(NamedTuple):
    """The values of an `Event`."""

    game: str
    seq: int
    data: str


class ScheduleRow(NamedTuple):
    """The values of a `Schedule`."""

    look_at: int
    seq: int
    outage: int
    grace: int | None
    game: str


def add_game(game: Game) -> None:
    sql.insert(game)


def game_alone(id: str) -> Game:
    """Return a game without its players."""
    (game,) = GAME_COLUMNS.select("FROM games_game game WHERE id = %s", id)
    return game


def store_ending(game: Game) -> None:
    """Write an ended game's result, and take the game off the schedule."""
    sql.update(game, "ended_at", "result", "reason", "final", "opening")
    sql.execute("DELETE FROM games_schedule WHERE game_id = %s", game.id)


def add_events(new: Sequence[EventRow]) -> set[str]:
    """Insert rows, and return the games whose rows went in, which the ORM cannot tell."""
    stored = set[str]()
    for start in range(0, len(new), ROWS_PER_INSERT):
        chunk = new[start : start + ROWS_PER_INSERT]
        query = "INSERT INTO games_event (game_id, seq, data) VALUES "
        query += ", ".join(["(%s, %s, %s)"] * len(chunk))
        values = [value for row in chunk for value in row]
        if sql.is_sqlite():  # There, returning rows is slow and a conflict is rare.
            with suppress(IntegrityError):
                sql.execute(query, *values)
                stored.update(row.game for row in chunk)
                continue
        query += " ON CONFLICT DO NOTHING RETURNING game_id"
        stored.update(game for (game,) in sql.execute(query, *values))
    return stored


def events_after(game: str, seq: int) -> list[tuple[str]]:
    """Return the data of a game's later events, in order."""
    query = "SELECT data FROM games_event WHERE game_id = %s AND seq > %s ORDER BY seq"
    return sql.execute_for_many(query, 1, game, seq)


def latest_seqs(games: Collection[str]) -> dict[str, int]:
    """Return the `seq` of each game's last event."""
    ids, found = list(games), dict[str, int]()
    for start in range(0, len(ids), GAMES_PER_QUERY):
        chunk = ids[start : start + GAMES_PER_QUERY]
        query = f"""
            SELECT g.id, (SELECT max(seq) FROM games_event WHERE game_id = g.id)
            FROM games_game g WHERE g.id IN ({sql.marks(chunk)})
        """
        found.update(sql.execute_for_many(query, 2, *chunk))
    return found


def add_to_schedule(row: ScheduleRow) -> None:
    columns = "look_at, seq, outage, grace, game_id"
    sql.execute(f"INSERT INTO games_schedule ({columns}) VALUES ({sql.marks(row)})", *row)


def reschedule(row: ScheduleRow) -> None:
    """Store a game's time, unless one has been stored for a later state of the game."""
    query = """
        UPDATE games_schedule SET look_at = %s, seq = %s, outage = %s, grace = %s
        WHERE game_id = %s AND seq <= %s
    """
    sql.execute(query, *row, row.seq)


def in_rated_games(*players: int) -> set[int]:
    """Return those of the players who are in a rated game that is in progress."""
    query = " UNION ALL ".join(
        f"""
        SELECT {color}_id FROM games_game
        WHERE ended_at IS NULL AND rated AND {color}_id IN ({sql.marks(players)})
        """
        for color in Color
    )
    return {player for (player,) in sql.execute(query, *players, *players)}


# One query for both colors would sort all of the player's games, where these use an index each.
_LATEST = """
    SELECT * FROM (
        SELECT white_id, black_id, started_at FROM games_game WHERE {color}_id = %s
        ORDER BY started_at DESC, id DESC LIMIT %s
    ) AS as_{color}
"""
_PAIRINGS = f"""
    SELECT white_id, black_id
    FROM ({_LATEST.format(color="white")} UNION ALL {_LATEST.format(color="black")}) AS either
    ORDER BY started_at DESC LIMIT %s
"""


def latest_pairings(player: int, count: int) -> list[tuple[int, int]]:
    """Return White's and Black's ids in a player's latest games, newest first."""
    return sql.execute_for_many(_PAIRINGS, 2, player, count, player, count, count)
