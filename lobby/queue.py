"""The pairing queue: joining it, reading it, and seating two of its players."""

import math
from collections import defaultdict
from contextlib import suppress
from functools import partial

from django.db import transaction
from django.db.models import QuerySet

from chessdada.live.heartbeat import Moment
from chessdada.live.process import Part, Process
from chessdada.live.rounds import Rounds
from chessdada.players.models import Player
from chessdada.wire.paging import first
from chessdada.wire.prepared import Prepared
from chessdada.wire.refusal import Code, Refusal, Unavailable
from chessdada.wire.scopes import Caller
from games.models import Game
from lobby import blocks, pairing, seating
from lobby.models import Table
from lobby.pairing import Waiter
from lobby.usher import Usher


@transaction.atomic
def join(player: int, offer: seating.Offer, held_by: str, moment: Moment) -> Table:
    """Asking again for the same game keeps one's place."""
    if Player.objects.lock(player)[player].bot:
        raise Refusal(Code.FORBIDDEN, "Bots stay out of quick pairing. Invite someone instead.")
    place = offer.among(Table.objects.queued().filter(host=player))
    if place is None:
        place = seating.open_table(player, offer, moment)
        place.queued_at = moment.now
        for game in first(Game.objects.defer("final").of(player), 1):
            place.last_opponent = game.black_id if game.white_id == player else game.white_id
    place.held_by = held_by
    place.save(update_fields=["queued_at", "last_opponent", "held_by"])
    return place


def pools() -> list[list[Waiter]]:
    """For each room and time control that has a queue: its connected players and open tables."""
    if not _any_queued():
        return []
    waiting = Table.objects.attended().filter(game=None, private=False, host__bot=False)
    tables = list(waiting.select_related("host").order_by("opened_at"))
    apart = blocks.apart([table.host_id for table in tables])
    by_terms = defaultdict(list)
    for table in tables:
        by_terms[table.room_id, table.initial, table.increment].append(
            Waiter(
                table.host_id,
                table.id,
                table.host.rating,
                table.queued_at,
                table.last_opponent,
                frozenset(apart[table.host_id]),
                -math.inf if table.min_rating is None else table.min_rating,
                math.inf if table.max_rating is None else table.max_rating,
            )
        )
    return list(by_terms.values())


@Prepared
def _any_queued() -> QuerySet[Table, str]:
    return Table.objects.queued().values_list("id", flat=True)[:1]


@transaction.atomic
def seat(queued: Waiter, other: Waiter, moment: Moment) -> Table:
    """Another process may have paired either of them, or they may have gone."""
    Player.objects.lock(queued.player, other.player)
    if not Table.objects.queued().attended().filter(id=queued.table).exists():
        raise Refusal(Code.TABLE_TAKEN, "That player has left the queue.")
    return seating.sit(queued.player, other.table, moment, paired=True)


class Pairer(Part):
    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self._rounds = Rounds[None, None](self._pair)

    async def enter(
        self, player: int, offer: seating.Offer, script: Caller | None, held_by: str = ""
    ) -> Table:
        place = await self.process[Usher].arrange(partial(join, player, offer, held_by), script)
        with suppress(Unavailable):  # The place is stored, and the next round will see it.
            await self.sync()
        return place

    async def sync(self) -> None:
        await self._rounds.submit(None)

    async def _pair(self, _: object) -> None:
        process, now = self.process, self.process.clock.now()
        found = await process.database.read(
            lambda: [pair for pool in pools() for pair in pairing.pairs(pool, now)]
        )
        for pair in found:
            with suppress(Refusal):  # Whoever is left is in the next round.
                await process[Usher].arrange(partial(seat, *pair))
