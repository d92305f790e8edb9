"""Ties sockets to games: who has joined which, who gave notice, and the pings that follow."""

import asyncio
from dataclasses import dataclass, field

from chessdada.live.clock import Timer
from chessdada.live.connection import Connection
from chessdada.live.process import Process, Service
from chessdada.web import scopes
from games import schemas
from games.live.referee import LiveGame, Referee
from games.messages import GameState, Move, game_topic
from games.models import find_game
from games.rules import attendance, commands
from games.rules.terms import Color

PING_SECONDS_PLAYING = 3
PING_SECONDS_IDLE = 25
ENDED_GAMES_REMEMBERED = 20
MAX_WATCHED = 200  # In any more, a socket gets the moves but is not counted and hears no chat.


@dataclass
class Visit:
    """One socket's games."""

    live: dict[str, LiveGame] = field(default_factory=dict)
    ended: dict[str, int] = field(default_factory=dict)  # each with its last seq
    watched: list[str] = field(default_factory=list)  # joined as a spectator, latest last
    leaving: set[str] = field(default_factory=set)
    next_ping: asyncio.TimerHandle | None = None
    next_join: Timer | None = None

    def seqs(self) -> dict[str, int]:
        for game in [game for game in self.live.values() if game.state.ending]:
            self.remember_ended(game.id, game.state.seq)
        return self.ended | {id: game.state.seq for id, game in self.live.items()}

    def remember_ended(self, id: str, seq: int) -> None:
        self.live.pop(id, None)
        self.leaving.discard(id)
        self.ended[id] = seq
        if len(self.ended) > ENDED_GAMES_REMEMBERED:
            del self.ended[next(iter(self.ended))]


class GameConnections(Service):
    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self._visits: dict[Connection, Visit] = {}
        self.spectators: dict[str, set[Connection]] = {}  # by game; they stay on after its end

    def on_connected(self, connection: Connection) -> None:
        self._schedule_ping(connection, self._visit(connection), PING_SECONDS_IDLE)

    async def expect(self, connection: Connection, id: str) -> None:
        """This socket's player is in a game, which it may not have joined."""
        async with self.process[Referee].lock(id) as game:
            if not connection.closed:
                self._note(connection, game)

    async def join(self, connection: Connection, id: str, arrived: int) -> None:
        row = await self.process.database.read_soon(find_game, id)
        if not row.color_of(connection.player) and not connection.closed:
            self._watch(connection, id)
        if row.ended_at:
            ended = schemas.ended_game(row)
            self.process.hub.unfollow(connection, game_topic(id))
            self._visit(connection).remember_ended(id, ended.seq)
            connection.send(GameState(ended))
            return
        referee = self.process[Referee]
        if connection.may(scopes.TO_PLAY) and (color := row.color_of(connection.player)):
            async with referee.lock(id) as game:
                self._note(connection, game)
                await referee.decide(game, commands.Join(color, _link(connection)), arrived)
            self._join_later_if_put_off(connection, game, color)
        else:
            game = await referee.brought_up_to_date(id)
            self._note(connection, game)
        game.row = row  # A guest may have taken a name since it was loaded.
        await self._show(connection, game)

    async def move(self, connection: Connection, move: Move, arrived: int) -> None:
        referee = self.process[Referee]
        async with referee.lock(move.game) as game:
            color = game.color_of(connection.require_player_id())
            self._note(connection, game)
            if game_topic(game.id) not in connection.topics and not game.state.ending:
                await referee.decide(game, commands.Tick(), arrived)  # There may be an outage.
                await self._show(connection, game)
            link, round_trip = _link(connection), connection.round_trip
            command = commands.Move(color, link, move.ply, move.uci, round_trip)
            await referee.decide(game, command, arrived)
        self._join_later_if_put_off(connection, game, color)

    def _join_later_if_put_off(self, connection: Connection, game: LiveGame, color: Color) -> None:
        """The rules put off a player who has joined too often. Their socket follows meanwhile."""
        if game.state.ending or _link(connection) in game.state.side(color).links:
            return
        visit = self._visit(connection)
        if visit.next_join:
            visit.next_join.cancel()
        visit.next_join = self.process.clock.call_at(
            attendance.next_join(game.state, color),
            lambda: self.process.spawn(self._join_now(connection, game.id, color)),
        )

    async def _join_now(self, connection: Connection, id: str, color: Color) -> None:
        referee, now = self.process[Referee], self.process.clock.now()
        async with referee.lock(id) as game:
            if not connection.closed:
                await referee.decide(game, commands.Join(color, _link(connection)), now)
        if not connection.closed:
            self._join_later_if_put_off(connection, game, color)

    async def give_notice(self, connection: Connection, id: str) -> None:
        async with self.process[Referee].lock(id) as game:
            game.color_of(connection.require_player_id())
            if id in (visit := self._visit(connection)).live:
                visit.leaving.add(id)

    async def on_disconnected(self, connection: Connection) -> None:
        visit = self._visit(connection)
        for timer in filter(None, (visit.next_ping, visit.next_join)):
            timer.cancel()
        while visit.watched:
            self._unwatch(connection, visit.watched.pop())
        for game in list(visit.live.values()):
            if (color := game.row.color_of(connection.player)) and not game.state.ending:
                drop = commands.Drop(color, _link(connection), game.id in visit.leaving)
                await self.process[Referee].submit(game.id, drop, self.process.clock.now())
        del self._visits[connection]

    async def _show(self, connection: Connection, game: LiveGame) -> None:
        if game.state.ending:
            row = await self.process.database.read_soon(find_game, game.id)
            connection.send(GameState(schemas.ended_game(row)))
        else:
            so_far = schemas.progress(game.state, self.process.clock.now())
            connection.send(GameState(schemas.game(game.row, so_far)))
            self.process.hub.follow(connection, game_topic(game.id))

    def _watch(self, connection: Connection, id: str) -> None:
        watched = self._visit(connection).watched
        if id not in watched:
            watched.append(id)
            self.spectators.setdefault(id, set()).add(connection)
        if len(watched) > MAX_WATCHED:
            self._unwatch(connection, watched.pop(0))

    def _unwatch(self, connection: Connection, id: str) -> None:
        self.spectators[id].remove(connection)
        if not self.spectators[id]:
            del self.spectators[id]

    def _note(self, connection: Connection, game: LiveGame) -> None:
        visit = self._visit(connection)
        visit.leaving.discard(game.id)
        if game.id not in visit.live and not game.state.ending:
            visit.live[game.id] = game
            if game.row.color_of(connection.player):
                # Ping at once, so that the first moves can be refunded a measured round trip.
                self._schedule_ping(connection, visit, 0)

    def _visit(self, connection: Connection) -> Visit:
        return self._visits.get(connection) or self._visits.setdefault(connection, Visit())

    def _schedule_ping(self, connection: Connection, visit: Visit, seconds: float) -> None:
        if visit.next_ping:
            visit.next_ping.cancel()
        loop = asyncio.get_running_loop()
        visit.next_ping = loop.call_later(seconds, self._ping, connection, visit)

    def _ping(self, connection: Connection, visit: Visit) -> None:
        connection.ping(visit.seqs())
        playing = any(game.row.color_of(connection.player) for game in visit.live.values())
        self._schedule_ping(
            connection, visit, PING_SECONDS_PLAYING if playing else PING_SECONDS_IDLE
        )


def _link(connection: Connection) -> commands.Link:
    return commands.Link(connection.id, connection.lease)
