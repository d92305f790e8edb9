"""Seats players, and tells each of their sockets where they now sit."""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from chessdada.live.connection import Connection
from chessdada.live.hub import player_topic
from chessdada.live.process import Part, Process
from chessdada.players import shapes as players
from chessdada.players.models import Player
from chessdada.wire.refusal import Code, Refusal, Unavailable
from games.boards import Boards
from games.models import Game
from games.referee import Referee
from games.rules import commands
from games.rules.terms import Color
from lobby import online, seating, shapes
from lobby.lists import Lists
from lobby.messages import GameStarted, SeatFreed, TableClosed, TableOpened
from lobby.models import Seat


class Place(NamedTuple):
    """Where a player sits: at a waiting table, in a game, or nowhere."""

    table: shapes.Table | None = None
    game: str | None = None
    color: Color | None = None


NOWHERE = Place()


class Usher(Part):
    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self._told: dict[Connection, Place] = {}

    async def open_table(self, host: int, offer: seating.Offer) -> str:
        table = await self.process.database.write(seating.open_table, host, offer)
        await self.seats_changed([host])
        return table.id

    async def sit(self, player: int, table: str) -> str:
        process = self.process
        game = await process.database.write(
            lambda: seating.sit(player, table, process.clock.now(), process.beat.outage)
        )
        await self.seats_changed([game.white_id, game.black_id])
        return game.id

    async def leave(self, player: int, table: str | None, arrived: int) -> None:
        """A live game is left only by name, so that a stale tab's Cancel cannot lose it."""
        game = await self._stand_up(player, table)
        if game and game != table:
            raise Refusal(Code.ALREADY_PLAYING, "You are in a game. Leave it from its own page.")
        if game:
            await self.process[Referee].submit_for(player, game, commands.Leave, arrived)

    async def leave_everything(self, player: int) -> None:
        if game := await self._stand_up(player, None):
            now = self.process.clock.now()
            await self.process[Referee].submit_for(player, game, commands.Leave, now)

    async def _stand_up(self, player: int, table: str | None) -> str | None:
        game = await self.process.database.write(seating.stand_up, player, table)
        await self.seats_changed([player])
        return game

    async def seats_changed(self, ids: Collection[int]) -> None:
        self.process[Lists].refresh()
        with suppress(Unavailable):  # The change is stored, and `sync` will tell of it.
            places = await self.process.database.read(_places, ids)
            for id in ids:
                for connection in self.process.hub.followers(player_topic(id)):
                    self._tell(connection, places.get(id, NOWHERE))

    async def greet(self, connection: Connection) -> dict[str, object]:
        player, place = None, NOWHERE
        if connection.player is not None:
            player, place = await self.process.database.read(_who_and_where, connection.player)
            self._told[connection] = place
        return {"player": player, **place._asdict(), "queued": None, "invitations": []}

    def welcome(self, connection: Connection) -> None:
        if game := self._told.get(connection, NOWHERE).game:
            self.process.spawn(self.process[Boards].expect(connection, game))

    async def farewell(self, connection: Connection) -> None:
        self._told.pop(connection, None)

    async def sync(self) -> None:
        database, now = self.process.database, self.process.clock.now()
        if await database.read(lambda: seating.abandoned(now).exists()):
            await self.seats_changed(await database.write(seating.close_abandoned, now))
        if self._told:
            places = await database.read(_places, None)
            for connection in self._told:
                if player_topic(connection.signed_in) in connection.topics:  # It has had `hello`.
                    self._tell(connection, places.get(connection.signed_in, NOWHERE))

    def _tell(self, connection: Connection, place: Place) -> None:
        """Reads come back in the order that they were made, so `place` is the newest known."""
        before, self._told[connection] = self._told[connection], place
        was_at, is_at = before.table and before.table.id, place.table and place.table.id
        if before.game and before.game != place.game:
            connection.send(SeatFreed(before.game))
        if was_at and was_at not in (is_at, place.game):
            connection.send(TableClosed(was_at))
        if place.table and is_at != was_at:
            connection.send(TableOpened(place.table))
        if place.game and place.color and place.game != before.game:
            connection.send(GameStarted(place.game, place.color))
            self.welcome(connection)


def _places(ids: Collection[int] | None) -> dict[int, Place]:
    """Where these players sit, or where everyone does."""
    seats = Seat.objects.all() if ids is None else Seat.objects.filter(player__in=ids)
    # Waiting seats are read first: one that starts to play in between is then found twice,
    # where the other order would miss it.
    waiting = online.tables().filter(game=None, host__in=seats.values("player"))
    places = {table.host_id: Place(table=shapes.table(table)) for table in waiting}
    playing = seats.exclude(table__game=None).values_list("player", "table", "table__game__white")
    for player, game, white in playing:
        places[player] = Place(game=game, color=Color.WHITE if player == white else Color.BLACK)
    return places


def _who_and_where(player: int) -> tuple[players.Player, Place]:
    return players.player(Player.objects.get(id=player)), _places([player]).get(player, NOWHERE)


async def on_ending(process: Process, game: Game, **_: object) -> None:
    """Receives `ending_announced`."""
    await process[Usher].seats_changed([game.white_id, game.black_id])


def on_sign_out(user: Player | None, **_: object) -> None:
    """Receives `user_logged_out`: signing out gives up the player's seat."""
    if user is not None and Seat.objects.filter(player=user).exists():
        with suppress(Refusal):  # The game has just ended, or will by the player's absence.
            process = Process.running()
            process.call(process[Usher].leave_everything(user.id))
