"""The pairing queue: joining it, reading it, and seating two of its players."""

import asyncio
import math
from collections import defaultdict
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from chessdada.db import rows
from chessdada.db.prepared import Prepared, PreparedList
from chessdada.live.batcher import Batcher
from chessdada.live.heartbeat import Moment
from chessdada.live.process import Process, Service
from chessdada.players.models import Player
from chessdada.refusal import Code, Refusal
from chessdada.web.scopes import Caller
from games.models import Game
from lobby.matchmaking import pairing
from lobby.matchmaking.pairing import Waiter
from lobby.models import Block, Table
from lobby.tables import seating
from lobby.tables.tracker import SeatTracker


@transaction.atomic
def join(player: int, offer: seating.Offer, held_by: str, moment: Moment) -> Table:
    """Asking again for the same game keeps one's place."""
    if Player.objects.lock(player)[player].bot:
        raise Refusal(Code.FORBIDDEN, "Bots stay out of quick pairing. Invite someone instead.")
    control = offer.control
    place = _places.first(player, offer.room, control.initial, control.increment)
    if place is None:
        place = seating.open_table(player, offer, moment)
        place.queued_at, place.last_opponent = moment.now, _last_opponent(player)
    place.held_by = held_by
    rows.update(place, "queued_at", "last_opponent", "held_by")
    return place


@Prepared
def _places(player: int, room: str, initial: int, increment: int) -> QuerySet[Table]:
    # Asked for tables with no game, SQLite would go through all of those.
    theirs = Table.objects.filter(host=player, queued_at__isnull=False, opponent=None)
    return theirs.filter(room__slug=room, initial=initial, increment=increment)


def _last_opponent(player: int) -> int | None:
    games = _last_as_white(player) + _last_as_black(player)
    return max(games)[1] if games else None


@Prepared
def _last_as_white(player: int) -> QuerySet[Game, tuple[datetime, int]]:
    return Game.objects.of(player)[0].values_list("started_at", "black")[:1]


@Prepared
def _last_as_black(player: int) -> QuerySet[Game, tuple[datetime, int]]:
    return Game.objects.of(player)[1].values_list("started_at", "white")[:1]


def pools() -> list[list[Waiter]]:
    """For each room and time control that has a queue: its connected players and open tables."""
    if not _any_queued():
        return []
    apart = defaultdict(set)
    for one, other in _blocks_between_hosts():
        apart[one].add(other)
        apart[other].add(one)
    by_terms = defaultdict(list)
    for *terms, host, id, rating, since, last_opponent, lowest, highest in _waiting():
        by_terms[tuple(terms)].append(
            Waiter(
                host,
                id,
                rating,
                since,
                last_opponent,
                frozenset(apart.get(host, ())),
                -math.inf if lowest is None else lowest,
                math.inf if highest is None else highest,
            )
        )
    return list(by_terms.values())


@Prepared
def _any_queued() -> QuerySet[Table, str]:
    return Table.objects.queued().values_list("id", flat=True)[:1]


@PreparedList
def _waiting() -> QuerySet[Table, Any]:
    waiting = Table.objects.attended().filter(game=None, private=False, host__bot=False)
    return waiting.order_by("opened_at").values_list(
        *("room", "initial", "increment", "host", "id", "host__rating"),
        *("queued_at", "last_opponent", "min_rating", "max_rating"),
    )


@PreparedList
def _blocks_between_hosts() -> QuerySet[Block, tuple[int, int]]:
    blocks = Block.objects.filter(player__seat__isnull=False, blocked__seat__isnull=False)
    return blocks.values_list("player", "blocked")


@transaction.atomic
def seat(queued: Waiter, other: Waiter, moment: Moment) -> Table:
    """Another process may have paired either of them, or they may have gone."""
    Player.objects.lock(queued.player, other.player)
    if not _still_queued(queued.table):
        raise Refusal(Code.TABLE_TAKEN, "That player has left the queue.")
    return seating.sit(queued.player, other.table, moment, paired=True)


@Prepared
def _still_queued(id: str) -> QuerySet[Table, str]:
    return Table.objects.queued().attended().filter(id=id).values_list("id", flat=True)


class Matchmaker(Service):
    """Pairs the queue once a second and whenever someone joins, in the background."""

    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self._rounds = Batcher[None, None](self._pair)

    async def enter(
        self, player: int, offer: seating.Offer, script: Caller | None, held_by: str = ""
    ) -> Table:
        place = await self.process[SeatTracker].arrange(
            partial(join, player, offer, held_by), script
        )
        self.process.spawn(self.every_second())
        return place

    async def every_second(self) -> None:
        await self._rounds.submit(None)

    async def _pair(self, _: object) -> None:
        process, now = self.process, self.process.clock.now()
        found = await process.database.read_long(
            lambda: [pair for pool in pools() for pair in pairing.pairs(pool, now)]
        )
        await asyncio.gather(*(self._seat(*pair) for pair in found))

    async def _seat(self, queued: Waiter, other: Waiter) -> None:
        """Seat a pair ahead of those who are still joining the queue."""
        with suppress(Refusal):  # Whoever is left is in the next round.
            await self.process[SeatTracker].arrange(partial(seat, queued, other), soon=True)
