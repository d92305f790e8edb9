"""Pairs the queue in the background: whenever someone joins it, and once a second as gaps widen.

Every process does so. If two choose the same pair, the players' locks let only one seat them.
"""

import asyncio
from contextlib import suppress
from functools import partial

from chessdada.live.process.batcher import Batcher
from chessdada.live.process.serving import Process, Service
from chessdada.refusal import Refusal
from chessdada.web.scopes import Caller
from lobby.matchmaking import pairing, queue
from lobby.matchmaking.pairing import Waiter
from lobby.models import Table
from lobby.tables import calling_back
from lobby.tables.actions import TableActions
from lobby.tables.seating import Offer

# While a crowd joins, this lets each pass find many pairs, which then share their commits.
SECONDS_BETWEEN_PASSES = 0.2


class Matchmaker(Service):
    def __init__(self, process: Process, tables: TableActions) -> None:
        super().__init__(process)
        self._tables = tables
        self._passes = Batcher[None, None](self._pair)

    async def join(
        self, player: int, offer: Offer, api_client: Caller | None, held_by: str = ""
    ) -> Table:
        """Put a player in the queue. If `held_by` names a connection, the place ends with it."""
        place = await self._tables.change(partial(queue.join, player, offer, held_by), api_client)
        self.process.spawn(self.every_second())
        return place

    async def every_second(self) -> None:
        await self._passes.submit(None)

    async def _pair(self, _: object) -> None:
        database, now = self.process.database, self.process.clock.now()
        plan, some_are_back = await database.read_long(
            lambda: (pairing.plan(queue.pools(), now), calling_back.any_answered())
        )
        if some_are_back:  # This comes first, because a game's start deletes one of its places.
            await database.write(calling_back.forget_answered)
        await asyncio.gather(*(self._seat(*pair) for pair in plan.games))
        if plan.to_ask:
            await database.write(calling_back.ask, plan.to_ask, now)
        if plan.opponent_is_asked:
            await database.write(calling_back.note_opponents_asked, plan.opponent_is_asked)
        if plan.games:
            await asyncio.sleep(SECONDS_BETWEEN_PASSES)

    async def _seat(self, queued: Waiter, other: Waiter) -> None:
        """Seat a pair ahead of those who are still joining the queue."""
        with suppress(Refusal):  # Whoever is left is in the next pass.
            await self._tables.change(partial(queue.seat, queued, other), soon=True)
