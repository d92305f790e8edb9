"""Runs the verbs that change tables for the handlers, and closes abandoned tables."""

from collections.abc import Callable
from functools import partial

from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.process.group_commit import GroupCommit
from chessdada.live.process.heartbeat import Moment
from chessdada.live.process.serving import Process, Service
from chessdada.live.sockets.connection import Connection
from chessdada.refusal import Code, Refusal
from chessdada.web import scopes
from chessdada.web.scopes import Caller
from chessdada.words import gettext
from games.live.referee import Referee
from games.rules import commands
from lobby.models import Table
from lobby.tables import abandoned, api_clients, calling_back, seating


class TableActions(Service):
    """Each method returns only when the players' sockets here have been told of its effect."""

    def __init__(self, process: Process, feed: ChangeFeed, referee: Referee) -> None:
        super().__init__(process)
        self._feed = feed
        self._referee = referee
        self._usual = GroupCommit(process.database.write)
        self._soon = GroupCommit(process.database.write_soon)
        referee.after_ending(lambda _: feed.deliver_own())

    async def change(
        self,
        verb: Callable[[Moment], Table],
        api_client: Caller | None = None,
        *,
        soon: bool = False,
    ) -> Table:
        """Run a verb on the writer's thread. With `soon`, it goes ahead of the usual writes."""
        if api_client:
            verb = partial(api_clients.take_seat, api_client, verb)
        table = await (self._soon if soon else self._usual).run(lambda: verb(self.process.moment))
        await self._feed.deliver_own()
        return table

    async def sit(self, player: int, table: str, api_client: Caller | None) -> Table:
        """Sit down at a table. If its host is away, ask them to come back, and refuse for now.

        A program may not try again, so for one of those a connected host is never waited for.
        """
        try:
            sitting = partial(seating.sit, player, table, needs_attention=not api_client)
            return await self.change(sitting, api_client)
        except Refusal as refusal:
            if refusal.code is Code.HOST_AWAY:
                await self.process.database.write(
                    calling_back.ask, [table], self.process.clock.now()
                )
            raise

    async def leave(self, connection: Connection, table: str | None, arrived: int) -> None:
        """Leave a table. A live game must be named, so that a stale tab's Cancel cannot lose it."""
        player, held = connection.require_player_id(), self._referee.held(table or "")
        # A game that is known to be theirs need not wait in line with the lobby's writes.
        is_theirs = held and held.row.color_of(player) and not held.state.ending
        game = table if is_theirs else await self.stand_up(player, table)
        if game and game != table:
            raise Refusal(
                Code.ALREADY_PLAYING, gettext("You are in a game. Leave it from its own page.")
            )
        if game:
            connection.check(scopes.TO_PLAY)
            await self._referee.submit_for(player, game, commands.Leave, arrived)

    async def leave_everything(self, player: int) -> None:
        if game := await self.stand_up(player, None):
            await self._referee.submit_for(player, game, commands.Leave, self.process.clock.now())

    async def stand_up(self, player: int, table: str | None) -> str | None:
        game = await self.process.database.write(seating.stand_up, player, table)
        await self._feed.deliver_own()
        return game

    async def close_abandoned(self) -> None:
        database, now = self.process.database, self.process.clock.now()
        if await database.read_long(abandoned.any_at, now):
            await database.write(abandoned.close, now)
            await self._feed.deliver_own()

    async def every_second(self) -> None:
        await self.close_abandoned()
