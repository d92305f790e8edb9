"""Tells each of a player's connections where they sit, and what they are invited to."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.process.serving import Process, Service
from chessdada.live.sockets.connection import Connection, player_group
from chessdada.live.sockets.messages import Message
from chessdada.players import schemas as players
from chessdada.players.models import Player
from chessdada.refusal import NotSignedIn
from chessdada.web import scopes
from games.live.connections import GameConnections
from lobby import messages
from lobby.moderation import blocks
from lobby.tables import invitations
from lobby.tables.places import NOWHERE, Place, place_of, places
from lobby.topics import SEAT

PLAYERS_PER_READ = 200

_PLAYERS = Player.objects.defer(*players.UNSHOWN)


class SeatTracker(Service):
    def __init__(self, process: Process, feed: ChangeFeed, games: GameConnections) -> None:
        super().__init__(process)
        self._feed = feed
        self._games = games
        self._told: dict[Connection, Place] = {}  # for those that were last told of some place
        feed.subscribe(SEAT, lambda ids: self._read(map(int, ids)))

    def game_of(self, connection: Connection) -> str | None:
        """Return the live game that a connection's player is in."""
        return self._told.get(connection, NOWHERE).game

    async def hello_fields(self, connection: Connection) -> dict[str, object]:
        if connection.player is None:
            return {"player": None, "blocked": [], **vars(NOWHERE)}
        who, place = await self.process.database.read(_who_and_where, connection.player)
        place = _visible_to(connection, place)
        if place != NOWHERE:
            self._told[connection] = place
        return who | vars(place)

    def on_connected(self, connection: Connection) -> None:
        if game := self.game_of(connection):
            self.process.spawn(self._games.track(connection, game))
        if connection.player is not None:
            self._feed.repeat_if_changed(SEAT(connection.player), connection.opened_at)

    async def on_disconnected(self, connection: Connection) -> None:
        self._told.pop(connection, None)

    async def read_all_again(self) -> bool:
        return await self._read({each.player for each in self.process.connections if each.player})

    async def _read(self, players: Iterable[int]) -> bool:
        """Read these players' places and tell their connections. Say whether any was told news."""
        hub, told = self.process.hub, False
        here = [player for player in players if hub.followers(player_group(player))]
        for start in range(0, len(here), PLAYERS_PER_READ):
            ids = here[start : start + PLAYERS_PER_READ]
            found = await self.process.database.read(places, ids)
            for id in ids:
                for connection in hub.followers(player_group(id)):
                    told |= self._tell(connection, found.get(id, NOWHERE))
        return told

    def _tell(self, connection: Connection, place: Place) -> bool:
        """Send the messages that lead to `place`, and say whether there were any.

        Reads come back in the order in which they were made, so `place` is the newest known.
        """
        before, place = self._told.pop(connection, NOWHERE), _visible_to(connection, place)
        if place != NOWHERE:
            self._told[connection] = place
        news = list(_differences(before, place))
        for message in news:
            connection.send(message)
        if (own := before.table) and own.invited and messages.TableClosed(own.id) in news:
            self.process.spawn(self._tell_if_declined(connection, own.id))
        if place.game and place.game != before.game:
            self.process.spawn(self._games.track(connection, place.game))
        return bool(news)

    async def _tell_if_declined(self, connection: Connection, table: str) -> None:
        if reason := await self.process.database.read(invitations.declined_for, table):
            connection.send(messages.TableDeclined(table, reason, str(invitations.REASONS[reason])))


def _differences(before: Place, place: Place) -> Iterator[Message]:
    if before.game and before.game != place.game:
        yield messages.SeatFreed(before.game)
    for id in before.waiting_tables:
        if id not in (*place.waiting_tables, place.game):
            yield messages.TableClosed(id)
    if place.table and place.table.id not in before.waiting_tables:
        yield messages.TableOpened(place.table)
    if place.queued != before.queued and not place.game:
        yield messages.TableQueued(place.queued)
    if place.progress != before.progress:
        yield messages.TableProgress(place.progress)
    for table in place.invitations:
        if table.id not in before.waiting_tables:
            yield messages.TableInvited(table)
    if place.game and place.color and place.game != before.game:
        yield messages.GameStarted(place.game, place.color)


def _visible_to(connection: Connection, place: Place) -> Place:
    if place.invitations and not connection.may(scopes.TO_SEE_INVITATIONS):
        return replace(place, invitations=[])
    return place


def _who_and_where(id: int) -> tuple[dict[str, object], Place]:
    for player in _PLAYERS.filter(id=id):
        return {"player": players.player(player), "blocked": blocks.blocked_by(id)}, place_of(id)
    raise NotSignedIn()
