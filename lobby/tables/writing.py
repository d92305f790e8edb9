"""Writes tables and seats, and publishes each change. The caller holds the players' locks."""

from chessdada.live.feed.changes import publish
from chessdada.refusal import Code, Refusal
from chessdada.words import gettext
from games.models import Game
from lobby import queries
from lobby.models import Table
from lobby.queries import Seated
from lobby.tables import news
from lobby.tables.finding import find_room
from lobby.topics import DAILY, ROOM, SEAT


def seat_of(player: int) -> Seated | None:
    return queries.seats_of(player)[player]


def add_table(table: Table) -> None:
    """Store a new table. A live one has its host in their seat."""
    queries.add_table(table)
    _publish(table.room.slug, table.days, table.host_id, table.invited_id)


def remove_table(id: str) -> None:
    """Delete a table and its seats. Its host's lock is enough for this."""
    for room, days, host, opponent, invited in queries.delete_table(id):
        _publish(room, days, host, opponent, invited)
        if invited and not opponent:
            news.close(host, invited, days)


def seat_players(game: Game, **_: object) -> None:
    """Seat a live game's players at the table that has its id. This receives `game_started`.

    If no such table is waiting, a listed one is opened with White as its host.
    """
    if game.is_daily:
        return
    host, opponent = game.white_id, game.black_id
    taken = queries.seats_of(host, opponent)
    waiting_here = Seated(game.id, playing=False)
    if taken[opponent] == waiting_here:
        host, opponent = opponent, host
    give_up(taken[opponent])
    if taken[host] != waiting_here:
        give_up(taken[host])
        terms = {"initial": game.initial, "increment": game.increment, "color": "white"}
        room = find_room(game.room)
        is_hidden = game.group_id != room.group_id  # Not everyone in the room may see it.
        add_table(Table(game.id, room=room, host_id=host, private=is_hidden, **terms))
    queries.seat_opponent(game.id, opponent, "white" if host == game.white_id else "black")
    _publish(game.room, None, host, opponent)


def free_seats(game: Game, **_: object) -> None:
    """Remove an ended game's table. This receives `game_finished`."""
    if not game.is_daily:
        remove_table(game.id)


def give_up(seat: Seated | None) -> None:
    """Close the table that a player waits at, if any. Refuse a player who is in a game."""
    if seat and seat.playing:
        raise Refusal(Code.ALREADY_PLAYING, gettext("Finish your game first."))
    if seat:
        remove_table(seat.table)


def _publish(room: str, days: int | None, *players: int | None) -> None:
    if days:
        publish(*map(DAILY, filter(None, players)))
    else:
        publish(ROOM(room), *map(SEAT, filter(None, players)))
