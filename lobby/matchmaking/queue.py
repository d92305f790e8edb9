"""The pairing queue: joining it, reading it, and seating two of its players."""

import math
from collections import defaultdict

from django.db import transaction

from chessdada.live.process.heartbeat import Moment
from chessdada.players.models import Player
from chessdada.refusal import Code, Refusal
from chessdada.words import gettext
from games.queries import latest_pairings
from lobby import queries
from lobby.matchmaking.pairing import Waiter
from lobby.models import Block, Table
from lobby.moderation import blocks
from lobby.tables import seating, writing


@transaction.atomic
def join(player: int, offer: seating.Offer, held_by: str, moment: Moment) -> Table:
    """Take a place in the queue. Asking again for the same game keeps one's place."""
    if Player.objects.lock(player)[player].bot:
        raise Refusal(
            Code.FORBIDDEN, gettext("Bots stay out of quick pairing. Invite someone instead.")
        )
    is_seated = writing.seat_of(player) is not None  # Few are, and this is quick to find out.
    if is_seated and (place := offer.among(Table.objects.queued().filter(host=player))):
        place.held_by, place.kept_while_away = held_by, offer.kept_while_away
        place.save(update_fields=["held_by", "kept_while_away"])
        return place
    place = seating.new_table(player, offer, moment)
    place.queued_at, place.held_by = moment.now, held_by
    for white, black in latest_pairings(player, 1):
        place.last_opponent = black if white == player else white
    writing.add_table(place)
    return place


def pools() -> list[list[Waiter]]:
    """Return the places and open tables of each room and time control, with hosts in reach."""
    if not Table.objects.queued().exists():
        return []
    between_sitters = Block.objects.filter(player__seat__isnull=False, blocked__seat__isnull=False)
    apart = blocks.both_ways(between_sitters.values_list("player", "blocked"))
    by_terms = defaultdict(list)
    for row in queries.pairable_tables():
        host, id, rating, since, last, lowest, highest, is_there, asked_at, is_promised = row[3:]
        by_terms[tuple(row[:3])].append(
            Waiter(
                host,
                id,
                rating,
                since,
                last,
                frozenset(apart.get(host, ())),
                -math.inf if lowest is None else lowest,
                math.inf if highest is None else highest,
                not is_there,
                asked_at is not None,
                bool(is_promised),
            )
        )
    return list(by_terms.values())


@transaction.atomic
def seat(queued: Waiter, other: Waiter, moment: Moment) -> Table:
    """Start a pair's game, unless either has left or another process has paired them."""
    Player.objects.lock(queued.player, other.player)
    if not queries.is_attended(queued.table):
        raise Refusal(Code.TABLE_TAKEN, gettext("That player has left the queue."))
    return seating.sit(queued.player, other.table, moment, paired=True, needs_attention=True)
