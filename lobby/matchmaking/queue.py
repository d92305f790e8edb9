"""The pairing queue: joining it, reading it, and seating two of its players."""

import math
from collections import defaultdict

from django.db import transaction

from chessdada.db import sql
from chessdada.live.heartbeat import Moment
from chessdada.players.models import Player
from chessdada.refusal import Code, Refusal
from games import recent
from lobby.matchmaking.pairing import Waiter
from lobby.models import Block, Table
from lobby.moderation import blocks
from lobby.tables import seating, writing
from lobby.tables.finding import TABLE_COLUMNS

# A place counts while its host is connected, and while any connection that holds it is open.
_ATTENDED = """
    t.game_id IS NULL AND EXISTS (
        SELECT 1 FROM lobby_presence here JOIN live_lease lease ON lease.id = here.lease
        WHERE here.player_id = t.host_id AND here.closed_at IS NULL
            AND t.held_by IN ('', here.connection)
    )
"""


@transaction.atomic
def join(player: int, offer: seating.Offer, held_by: str, moment: Moment) -> Table:
    """Take a place in the queue. Asking again for the same game keeps one's place."""
    if Player.objects.lock(player)[player].bot:
        raise Refusal(Code.FORBIDDEN, "Bots stay out of quick pairing. Invite someone instead.")
    if place := _same_place(player, offer):
        place.held_by = held_by
        sql.update(place, "held_by")
        return place
    place = seating.new_table(player, offer, moment)
    place.queued_at, place.held_by = moment.now, held_by
    for white, black in recent.pairings(player, 1):
        place.last_opponent = black if white == player else white
    writing.add_table(place)
    return place


def _same_place(player: int, offer: seating.Offer) -> Table | None:
    rest = """
        FROM lobby_table t JOIN lobby_room room ON room.id = t.room_id
        WHERE t.host_id = %s AND room.slug = %s
            AND t.queued_at IS NOT NULL AND t.opponent_id IS NULL
    """
    wanted = (offer.control, offer.min_rating, offer.max_rating)
    for place in TABLE_COLUMNS.select(rest, player, offer.room):
        if (place.time_control, place.min_rating, place.max_rating) == wanted:
            return place
    return None


def pools() -> list[list[Waiter]]:
    """Return the connected players and open tables of each room and time control."""
    if not Table.objects.queued().exists():
        return []
    between_sitters = Block.objects.filter(player__seat__isnull=False, blocked__seat__isnull=False)
    apart = blocks.both_ways(between_sitters.values_list("player", "blocked"))
    query = f"""
        SELECT t.room_id, t.initial, t.increment,
            t.host_id, t.id, host.rating, t.queued_at, t.last_opponent, t.min_rating, t.max_rating
        FROM lobby_table t JOIN players_player host ON host.id = t.host_id
        WHERE {_ATTENDED} AND NOT t.private AND NOT host.bot AND t.fen = ''
        ORDER BY t.opened_at
    """
    by_terms = defaultdict(list)
    for *terms, host, id, rating, since, last, lowest, highest in sql.execute_for_many(query, 10):
        by_terms[tuple(terms)].append(
            Waiter(
                host,
                id,
                rating,
                since,
                last,
                frozenset(apart.get(host, ())),
                -math.inf if lowest is None else lowest,
                math.inf if highest is None else highest,
            )
        )
    return list(by_terms.values())


@transaction.atomic
def seat(queued: Waiter, other: Waiter, moment: Moment) -> Table:
    """Start a pair's game, unless either has left or another process has paired them."""
    Player.objects.lock(queued.player, other.player)
    query = f"SELECT 1 FROM lobby_table t WHERE t.id = %s AND {_ATTENDED}"
    if not sql.execute(query, queued.table):
        raise Refusal(Code.TABLE_TAKEN, "That player has left the queue.")
    return seating.sit(queued.player, other.table, moment, paired=True)
