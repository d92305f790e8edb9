"""Seats players, and tells each of their sockets where they now sit."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial

from django.db.models import QuerySet

from chessdada.db.prepared import Prepared
from chessdada.live.batcher import Batcher
from chessdada.live.connection import Connection
from chessdada.live.heartbeat import Moment
from chessdada.live.hub import player_topic
from chessdada.live.process import Process, Service
from chessdada.players import schemas as players
from chessdada.players.models import Player
from chessdada.refusal import Code, NotSignedIn, Refusal, Unavailable
from chessdada.web import scopes
from chessdada.web.scopes import Caller
from games.live.connections import GameConnections
from games.live.referee import Referee
from games.models import Game
from games.rules import commands
from lobby import messages
from lobby.listings.broadcaster import ListBroadcaster
from lobby.models import Seat, Table
from lobby.moderation import aborts, blocks
from lobby.tables import abandoned, api_clients, invitations, seating
from lobby.tables.places import NOWHERE, Place, place_of, places

MAX_AT_ONCE = 100


class SeatTracker(Service):
    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self._told: dict[Connection, Place] = {}  # of the sockets that were told of a place
        self._looks = Batcher[Collection[int], None](self._look, MAX_AT_ONCE)

    async def arrange(
        self, change: Callable[[Moment], Table], script: Caller | None = None, *, soon: bool = False
    ) -> Table:
        """Run one of the verbs that change a table, and tell everyone whom that table concerns."""
        verb = partial(api_clients.as_a_script, script, change) if script else change
        write = self.process.database.write_soon if soon else self.process.database.write
        table = await write(lambda: verb(self.process.moment))
        await self.seats_changed(
            {table.host_id, table.opponent_id or table.invited_id or table.host_id}
        )
        return table

    async def leave(self, connection: Connection, table: str | None, arrived: int) -> None:
        """A live game is left only by name, so that a stale tab's Cancel cannot lose it."""
        player, held = connection.require_player_id(), self.process[Referee].held(table or "")
        # A game that is known to be theirs need not wait in line with the lobby's writes.
        is_theirs = held and held.row.color_of(player) and not held.state.ending
        game = table if is_theirs else await self.stand_up(player, table)
        if game and game != table:
            raise Refusal(Code.ALREADY_PLAYING, "You are in a game. Leave it from its own page.")
        if game:
            connection.check(scopes.TO_PLAY)
            await self.process[Referee].submit_for(player, game, commands.Leave, arrived)

    async def leave_everything(self, player: int) -> None:
        if game := await self.stand_up(player, None):
            now = self.process.clock.now()
            await self.process[Referee].submit_for(player, game, commands.Leave, now)

    async def stand_up(self, player: int, table: str | None) -> str | None:
        game = await self.process.database.write(seating.stand_up, player, table)
        await self.seats_changed([player])
        return game

    async def seats_changed(self, ids: Collection[int]) -> None:
        self.hint(list(ids))
        await self._look_again(ids)

    def hear(self, detail: list[int]) -> None:
        self.process.spawn(self._look_again(detail))

    async def _look_again(self, ids: Collection[int]) -> None:
        self.process[ListBroadcaster].refresh()
        if any(self.process.hub.followers(player_topic(id)) for id in ids):
            with suppress(Unavailable):  # The change is stored, and `every_second` will tell of it.
                await self._looks.submit(ids)

    async def _look(self, groups: list[Collection[int]]) -> None:
        ids = {id for group in groups for id in group}
        found = await self.process.database.read(places, ids)
        for id in ids:
            for connection in self.process.hub.followers(player_topic(id)):
                self._tell(connection, found.get(id, NOWHERE))

    async def hello_fields(self, connection: Connection) -> dict[str, object]:
        if connection.player is None:
            return {"player": None, "blocked": [], **vars(NOWHERE)}
        who, place = await self.process.database.read(_who_and_where, connection.player)
        place = _as_far_as_allowed(connection, place)
        if place != NOWHERE:
            self._told[connection] = place
        return who | vars(place)

    def on_connected(self, connection: Connection) -> None:
        if game := self._told.get(connection, NOWHERE).game:
            self.process.spawn(self.process[GameConnections].expect(connection, game))

    async def on_disconnected(self, connection: Connection) -> None:
        self._told.pop(connection, None)

    async def close_abandoned(self) -> None:
        database, now = self.process.database, self.process.clock.now()
        if await database.read(abandoned.any_at, now):
            await self.seats_changed(await database.write(abandoned.close, now))

    async def every_second(self) -> None:
        await self.close_abandoned()
        found, hub = await self.process.database.read(places, None), self.process.hub
        seated = [each for player in found for each in hub.followers(player_topic(player))]
        for connection in {*seated, *self._told}:
            if connection.greeted and not connection.closed:
                self._tell(connection, found.get(connection.require_player_id(), NOWHERE))

    def _tell(self, connection: Connection, place: Place) -> None:
        """Reads come back in the order that they were made, so `place` is the newest known."""
        before, place = self._told.get(connection, NOWHERE), _as_far_as_allowed(connection, place)
        if place == before:
            return
        if place == NOWHERE:
            del self._told[connection]
        else:
            self._told[connection] = place
        if before.game and before.game != place.game:
            connection.send(messages.SeatFreed(before.game))
        for id in before.waiting_tables:
            if id not in (*place.waiting_tables, place.game):
                connection.send(messages.TableClosed(id))
                if before.table and before.table.id == id and before.table.invited:
                    self.process.spawn(self._tell_if_declined(connection, id))
        if place.table and place.table.id not in before.waiting_tables:
            connection.send(messages.TableOpened(place.table))
        if place.queued != before.queued and not place.game:
            connection.send(messages.TableQueued(place.queued))
        for table in place.invitations:
            if table.id not in before.waiting_tables:
                connection.send(messages.TableInvited(table))
        if place.game and place.color and place.game != before.game:
            connection.send(messages.GameStarted(place.game, place.color))
            self.on_connected(connection)

    async def _tell_if_declined(self, connection: Connection, table: str) -> None:
        if reason := await self.process.database.read(invitations.declined_for, table):
            connection.send(messages.TableDeclined(table, reason, invitations.REASONS[reason]))


def _as_far_as_allowed(connection: Connection, place: Place) -> Place:
    if place.invitations and not connection.may(scopes.TO_SEE_INVITATIONS):
        return replace(place, invitations=[])
    return place


@Prepared
def _players(id: int) -> QuerySet[Player]:
    return Player.objects.filter(id=id)


def _who_and_where(id: int) -> tuple[dict[str, object], Place]:
    player = _players.first(id)
    if player is None:
        raise NotSignedIn()
    who: dict[str, object] = {"player": players.player(player), "blocked": blocks.blocked_by(id)}
    return who, place_of(id)


async def on_ending(process: Process, game: Game, aborted: bool, **_: object) -> None:
    """Receives `ending_announced`."""
    await process[SeatTracker].seats_changed([game.white_id, game.black_id])
    if aborted and (player := await process.database.read(aborts.due_a_warning, game.id)):
        process.hub.tell(player_topic(player), messages.Warning(aborts.WARNING))


def on_sign_out(user: Player | None, **_: object) -> None:
    """Receives `user_logged_out`: signing out gives up the player's seat."""
    if user is not None and Seat.objects.filter(player=user).exists():
        with suppress(Refusal):  # The game has just ended, or will by the player's absence.
            process = Process.running()
            process.call(process[SeatTracker].leave_everything(user.id))
