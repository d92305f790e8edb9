"""Writes tables and seats, and publishes each change. The caller holds the players' locks."""

from typing import NamedTuple

from chessdada.db import sql
from chessdada.live.changes import publish
from chessdada.refusal import Code, Refusal
from games.models import Game
from lobby.models import Seat, Table
from lobby.tables import news
from lobby.tables.finding import find_room
from lobby.topics import DAILY, ROOM, SEAT


class Seated(NamedTuple):
    table: str
    playing: bool


def seat_of(player: int) -> Seated | None:
    return _seats_of(player)[player]


def _seats_of(*players: int) -> dict[int, Seated | None]:
    query = f"""
        SELECT seat.player_id, t.id, t.game_id
        FROM lobby_seat seat JOIN lobby_table t ON t.id = seat.table_id
        WHERE seat.player_id IN ({sql.marks(players)})
    """
    rows = sql.execute(query, *players)
    return dict.fromkeys(players) | {player: Seated(id, bool(game)) for player, id, game in rows}


def add_table(table: Table) -> None:
    """Store a new table. A live one has its host in their seat."""
    sql.insert(table)
    if not table.days:
        sql.insert(Seat(player_id=table.host_id, table_id=table.id))
    _publish(table.room.slug, table.days, table.host_id, table.invited_id)


def remove_table(id: str) -> None:
    """Delete a table and its seats. Its host's lock is enough for this."""
    sql.execute("DELETE FROM lobby_seat WHERE table_id = %s", id)
    query = """
        DELETE FROM lobby_table WHERE id = %s
        RETURNING (SELECT slug FROM lobby_room WHERE id = room_id), days,
            host_id, opponent_id, invited_id
    """
    for room, days, host, opponent, invited in sql.execute(query, id):
        _publish(room, days, host, opponent, invited)
        if invited and not opponent:
            news.close(host, invited, days)


def give_up_waiting_seat(player: int) -> None:
    """Close the table that a player waits at, if any. Refuse a player who is in a game."""
    _give_up(seat_of(player))


def seat_players(game: Game, **_: object) -> None:
    """Seat a live game's players at the table that has its id. This receives `game_started`.

    If no such table is waiting, a listed one is opened with White as its host.
    """
    if game.is_daily:
        return
    host, opponent = game.white_id, game.black_id
    taken = _seats_of(host, opponent)
    waiting_here = Seated(game.id, playing=False)
    if taken[opponent] == waiting_here:
        host, opponent = opponent, host
    _give_up(taken[opponent])
    if taken[host] != waiting_here:
        _give_up(taken[host])
        terms = {"initial": game.initial, "increment": game.increment, "color": "white"}
        room = find_room(game.room)
        is_hidden = game.group_id != room.group_id  # Not everyone in the room may see it.
        add_table(Table(game.id, room=room, host_id=host, private=is_hidden, **terms))
    query = """
        UPDATE lobby_table SET opponent_id = %s, game_id = id,
            drawn_color = CASE color WHEN 'random' THEN %s ELSE drawn_color END
        WHERE id = %s
    """
    sql.execute(query, opponent, "white" if host == game.white_id else "black", game.id)
    sql.insert(Seat(player_id=opponent, table_id=game.id))
    _publish(game.room, None, host, opponent)


def free_seats(game: Game, **_: object) -> None:
    """Remove an ended game's table. This receives `game_finished`."""
    if not game.is_daily:
        remove_table(game.id)


def _give_up(seat: Seated | None) -> None:
    if seat and seat.playing:
        raise Refusal(Code.ALREADY_PLAYING, "Finish your game first.")
    if seat:
        remove_table(seat.table)


def _publish(room: str, days: int | None, *players: int | None) -> None:
    if days:
        publish(*map(DAILY, filter(None, players)))
    else:
        publish(ROOM(room), *map(SEAT, filter(None, players)))
