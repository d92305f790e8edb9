"""Ties connections to games: who has joined which, who is closing their tab, and their pings."""

import asyncio
from dataclasses import dataclass, field

from chessdada.live.process.batcher import Batcher
from chessdada.live.process.clock import Timer
from chessdada.live.process.serving import Process, Service
from chessdada.live.sockets.connection import Connection
from chessdada.refusal import Unavailable
from chessdada.web import scopes
from games import schemas
from games.live.game import LiveGame
from games.live.referee import Referee
from games.messages import GameState, Move, game_group
from games.models import Game, NoSuchGame, find_each_game, find_game
from games.rules import attendance, commands
from games.rules.terms import Color

PING_SECONDS_PLAYING = 3
PING_SECONDS_IDLE = 25
ENDED_GAMES_REMEMBERED = 20
JOINS_PER_READ = 50
MAX_WATCHED = 200  # In any more, a socket gets the moves but is not counted and hears no chat.


@dataclass
class _Games:
    """One connection's games."""

    live: dict[str, LiveGame] = field(default_factory=dict)  # It holds each of these.
    ended: dict[str, int] = field(default_factory=dict)  # each with its last seq
    watched: list[str] = field(default_factory=list)  # joined as a spectator, latest last
    leaving: set[str] = field(default_factory=set)  # whose pages have said that they are closing
    next_ping: asyncio.TimerHandle | None = None
    next_join: Timer | None = None


class GameConnections(Service):
    def __init__(self, process: Process, referee: Referee) -> None:
        super().__init__(process)
        self.spectators: dict[str, set[Connection]] = {}  # by game; they stay on after its end
        self._referee = referee
        self._games: dict[Connection, _Games] = {}
        self._rows = Batcher[str, Game | None](
            lambda ids: process.database.read_soon(find_each_game, ids), JOINS_PER_READ
        )

    def on_connected(self, connection: Connection) -> None:
        self._schedule_ping(connection, PING_SECONDS_IDLE)

    async def track(self, connection: Connection, id: str) -> None:
        """Have a player's pings tell of their game, which this connection may not have joined."""
        async with self._referee.lock(id) as game:
            self._add(connection, game)

    async def join(self, connection: Connection, id: str, arrived: int) -> None:
        """Send a game's state, and then its events. For a player this is coming to the board."""
        row = await self._rows.submit(id)
        if row is None or not row.is_seen_by(connection.viewer):
            raise NoSuchGame()
        if not row.color_of(connection.player) and not connection.closed:
            self._watch(connection, id)
        if row.ended_at:
            ended = schemas.ended_game(row)
            self.process.hub.unfollow(connection, game_group(id))
            self._note_ended(self._games_of(connection), id, ended.seq)
            connection.send(GameState(ended))
            return
        game = self._referee.hold(id)
        try:
            if connection.may(scopes.TO_PLAY) and (color := row.color_of(connection.player)):
                await self._join_as_player(connection, id, color, arrived)
            else:
                await self._referee.shared_tick(id)
                self._add(connection, game)
            game.row = row  # A guest may have taken a name since it was loaded.
            await self._show(connection, game)
        finally:
            self._referee.release(game)

    async def move(self, connection: Connection, move: Move, arrived: int) -> None:
        async with self._referee.lock(move.game) as game:
            color = game.color_of(connection.require_player_id())
            self._add(connection, game)
            if game_group(game.id) not in connection.groups and not game.state.ending:
                await self._referee.decide(game, commands.Tick(), arrived)  # It may be paused.
                await self._show(connection, game)
            link, round_trip = _link(connection), connection.round_trip
            command = commands.Move(color, link, move.ply, move.uci, round_trip, move.seq)
            await self._referee.decide(game, command, arrived)
            self._join_later_if_put_off(connection, game, color)

    async def note_leaving(self, connection: Connection, id: str) -> None:
        """Note that a player's page is closing, which shortens their time to return."""
        async with self._referee.lock(id) as game:
            game.color_of(connection.require_player_id())
            if id in (games := self._games_of(connection)).live:
                games.leaving.add(id)

    async def on_disconnected(self, connection: Connection) -> None:
        games = self._games_of(connection)
        for timer in filter(None, (games.next_ping, games.next_join)):
            timer.cancel()
        while games.watched:
            self._unwatch(connection, games.watched.pop())
        for game in list(games.live.values()):
            if (color := game.row.color_of(connection.player)) and not game.state.ending:
                drop = commands.Drop(color, _link(connection), game.id in games.leaving)
                try:
                    await self._referee.submit(game.id, drop, self.process.clock.now())
                except Unavailable:
                    if connection.lease == self.process.beat.lease:
                        raise  # Otherwise the link has gone with its lease.
            self._referee.release(games.live.pop(game.id))
        del self._games[connection]

    async def _join_as_player(
        self, connection: Connection, id: str, color: Color, arrived: int
    ) -> None:
        async with self._referee.lock(id) as game:
            self._add(connection, game)
            if not connection.closed:
                await self._referee.decide(game, commands.Join(color, _link(connection)), arrived)
                self._join_later_if_put_off(connection, game, color)

    def _join_later_if_put_off(self, connection: Connection, game: LiveGame, color: Color) -> None:
        """Join again when the rules allow it, if they have put off a player who joins too often."""
        state, clock = game.state, self.process.clock
        is_waiting = attendance.has_to_join(state, color, _link(connection))
        if connection.closed or state.ending or not is_waiting:
            return
        games = self._games_of(connection)
        if games.next_join:
            games.next_join.cancel()
        games.next_join = clock.call_at(
            attendance.next_join(state, color),
            lambda: self.process.spawn(
                self._join_as_player(connection, game.id, color, clock.now())
            ),
        )

    async def _show(self, connection: Connection, game: LiveGame) -> None:
        if game.state.ending:
            row = await self.process.database.read_soon(find_game, game.id)
            connection.send(GameState(schemas.ended_game(row)))
        else:
            so_far = schemas.progress(game.state, self.process.clock.now())
            connection.send(GameState(schemas.game(game.row, so_far)))
            self.process.hub.follow(connection, game_group(game.id))

    def _watch(self, connection: Connection, id: str) -> None:
        watched = self._games_of(connection).watched
        if id not in watched:
            watched.append(id)
            self.spectators.setdefault(id, set()).add(connection)
        if len(watched) > MAX_WATCHED:
            self._unwatch(connection, watched.pop(0))

    def _unwatch(self, connection: Connection, id: str) -> None:
        self.spectators[id].remove(connection)
        if not self.spectators[id]:
            del self.spectators[id]

    def _add(self, connection: Connection, game: LiveGame) -> None:
        """Add a live game to a connection's, and hold it for as long as both last."""
        if connection.closed:
            return
        games = self._games_of(connection)
        games.leaving.discard(game.id)
        if game.id not in games.live and not game.state.ending:
            games.live[game.id] = self._referee.hold(game.id)
            if game.row.color_of(connection.player):
                # Ping at once, so that the first moves can be refunded a measured round trip.
                self._schedule_ping(connection, 0)

    def _note_ended(self, games: _Games, id: str, seq: int) -> None:
        if id in games.live:
            self._referee.release(games.live.pop(id))
        games.leaving.discard(id)
        games.ended[id] = seq
        if len(games.ended) > ENDED_GAMES_REMEMBERED:
            del games.ended[next(iter(games.ended))]

    def _games_of(self, connection: Connection) -> _Games:
        return self._games.get(connection) or self._games.setdefault(connection, _Games())

    def _schedule_ping(self, connection: Connection, seconds: float) -> None:
        games = self._games_of(connection)
        if games.next_ping:
            games.next_ping.cancel()
        games.next_ping = self.process.loop.call_later(seconds, self._ping, connection, games)

    def _ping(self, connection: Connection, games: _Games) -> None:
        for game in [game for game in games.live.values() if game.state.ending]:
            self._note_ended(games, game.id, game.state.seq)
        seqs = games.ended | {id: game.state.seq for id, game in games.live.items()}
        playing = [
            (game.state, color)
            for game in games.live.values()
            if (color := game.row.color_of(connection.player))
        ]
        countdowns = (state.countdown(color) for state, color in playing)
        return_by = min((each.until for each in countdowns if each), default=None)
        connection.ping(seqs, self.process.clock.now(), return_by)
        self._schedule_ping(connection, PING_SECONDS_PLAYING if playing else PING_SECONDS_IDLE)


def _link(connection: Connection) -> commands.Link:
    return commands.Link(connection.id, connection.lease)
