"""Decides one command per game at a time, stores what follows, and only then tells the sockets.

The games in memory are a cache. The log's key decides between processes, so any process can
serve any game.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial

from chessdada.live import heartbeat
from chessdada.live.batcher import Batcher
from chessdada.live.clock import Timer
from chessdada.live.models import Outage
from chessdada.live.process import Process, Service
from chessdada.refusal import Code, Refusal, Unavailable
from games import lifecycle, log, rules, unwinnable
from games.messages import announcement, game_topic
from games.models import Game, find_game
from games.rules import commands, events
from games.rules.terms import Color
from games.signals import ending_announced

MAX_ATTEMPTS = 10
# A deadline that has passed but could not be enforced yet is looked at again after this long.
LOOK_AGAIN_MS = 20

# One thread, since each busy one takes turns with the event loop at the interpreter's lock.
_prover = ThreadPoolExecutor(1, "prover")


class LiveGame:
    """A game in memory. `row` and `state` are there from its first turn on."""

    row: Game
    state: rules.State

    def __init__(self, id: str) -> None:
        self.id = id
        self.loaded = False
        self.turns = 0  # taken or waited for
        self.lock = asyncio.Lock()
        self.timer: Timer | None = None
        self.timer_at = 0
        self.told_late: int | None = None  # when the last move was announced, if that was late
        self.held_since: int | None = None  # when a move came that could not be stored

    @property
    def owes_a_delay(self) -> bool:
        """Whether the last move was announced so late that the log has yet to be told of it."""
        return self.told_late is not None and rules.is_worth_storing(self.state, self.told_late)

    def unstored_move(self, now: int) -> list[Outage]:
        """Return the time since a move failed to be stored, which is an outage for this game."""
        return [] if self.held_since is None else [Outage(self.state.outage, self.held_since, now)]

    def color_of(self, player: int) -> Color:
        color = self.row.color_of(player)
        if color is None:
            raise Refusal(Code.FORBIDDEN, "You are not playing in this game.")
        return color


class Referee(Service):
    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self._games: dict[str, LiveGame] = {}
        self._appends = Batcher[list[log.Row], bool](
            lambda decisions: process.database.write_next(log.append, decisions)
        )
        self._updating: dict[str, asyncio.Task[LiveGame]] = {}
        self.stored = 0
        self.seconds_storing = 0.0

    @asynccontextmanager
    async def lock(self, id: str) -> AsyncIterator[LiveGame]:
        """Have a game to oneself. Turns are given in the order that they were asked for."""
        game = self._games.get(id) or self._games.setdefault(id, LiveGame(id))
        game.turns += 1
        try:
            async with game.lock:
                if not game.loaded:
                    game.row, game.state = await self.process.database.read_next(_load, id)
                    game.loaded = True
                    self._arm(game)
                yield game
        finally:
            game.turns -= 1
            if not game.turns and (not game.loaded or game.state.ending):
                del self._games[id]

    def held(self, id: str) -> LiveGame | None:
        """Return a game if it is in memory. Any thread may ask, and must only read it."""
        game = self._games.get(id)
        return game if game and game.loaded else None

    async def brought_up_to_date(self, id: str) -> LiveGame:
        """Return a game to show. Spectators share one turn, so no move waits for each of them."""
        if id not in self._updating:
            self._updating[id] = asyncio.create_task(self.tick(id))
            self._updating[id].add_done_callback(lambda _: self._updating.pop(id))
        return await asyncio.shield(self._updating[id])

    async def submit(self, id: str, command: commands.Command, arrived: int) -> None:
        async with self.lock(id) as game:
            await self.decide(game, command, arrived)

    async def submit_for(
        self, player: int, id: str, command: Callable[[Color], commands.Command], arrived: int
    ) -> None:
        """Submit a command for whichever color `player` has in the game."""
        async with self.lock(id) as game:
            await self.decide(game, command(game.color_of(player)), arrived)

    async def decide(self, game: LiveGame, command: commands.Command, arrived: int) -> None:
        """Carry out a command, during a turn, as of when it `arrived`."""
        try:
            await self._decide(game, command, arrived)
        except Exception as error:
            failed = isinstance(error, Unavailable) or not isinstance(error, Refusal)
            own_move = isinstance(command, commands.Move) and command.color is game.state.turn
            if failed and own_move and game.held_since is None:
                game.held_since = arrived
            raise

    async def _decide(self, game: LiveGame, command: commands.Command, arrived: int) -> None:
        for _ in range(MAX_ATTEMPTS):
            news = await self._news(game)
            now = min(arrived, self.process.clock.now())  # The clock may have been set back.
            steps, refusal = await _judge(game.state, command, now, news)
            if steps:
                if not await self._store(game, steps):
                    await self._catch_up(game)
                    continue
                self.hint((game.id, steps[-1].state.seq))
                await self._advance(game, steps, ours=True)
                # An overloaded process must not double its writes. So a delay is stored with the
                # reply or by the sweep, unless that reply may come to another process.
                if game.owes_a_delay and len(self.process.beat.leases) > 1:
                    self.process.spawn(self.tick(game.id))
            elif await self._catch_up(game):
                continue  # Only a current state may refuse a command, or find nothing to do.
            if refusal:
                raise refusal
            return
        raise Unavailable("The game kept changing under that command. Try again.")

    def hear(self, detail: tuple[str, int]) -> None:
        id, seq = detail
        if id in self._games:
            self.process.spawn(self._reach(id, seq))

    async def _reach(self, id: str, seq: int) -> None:
        async with self.lock(id) as game:
            if game.state.seq < seq:
                await self._catch_up(game)

    def at_rest(self) -> list[LiveGame]:
        """The games in memory that are not being decided just now."""
        return [game for game in self._games.values() if not game.turns]

    async def tick(self, id: str) -> LiveGame:
        now = self.process.clock.now()
        async with self.lock(id) as game:
            await self.decide(game, commands.Tick(), now)
            self._arm(game, not_before=now + LOOK_AGAIN_MS)  # Its timer may have rung in vain.
        return game

    async def _news(self, game: LiveGame) -> rules.News:
        await self.process.ensure_healthy()
        beat, seen, read = self.process.beat, game.state.outage, self.process.database.read_next
        if seen < beat.outage and not game.state.ending:
            outages = await read(heartbeat.outages_between, seen, beat.outage)
        else:
            outages = game.unstored_move(self.process.clock.now())
        heard_until = self.process.arrivals.earliest(game.id, self.process.clock.arrival())
        return rules.News(outages, beat.has_lapsed, game.told_late, heard_until=heard_until)

    async def _store(self, game: LiveGame, steps: list[rules.Step]) -> bool:
        process, began = self.process, time.monotonic()
        if steps[-1].state.ending:
            won = await process.database.write_soon(lifecycle.finish, game.id, steps, process.clock)
            if not won:
                await process.renew()  # If an outage stopped it, this learns of the outage.
        else:
            won = await self._appends.submit(log.rows(game.id, steps))
        if won:
            self.stored += 1
            self.seconds_storing += time.monotonic() - began
        return won

    async def _catch_up(self, game: LiveGame) -> bool:
        """Take in what other processes have stored, and say whether there was any."""
        missed = await self.process.database.read_next(log.read, game.id, game.state.seq)
        await self._advance(game, _steps(game.state, missed), ours=False)
        return bool(missed)

    async def _advance(self, game: LiveGame, steps: Sequence[rules.Step], *, ours: bool) -> None:
        """Take in stored steps and announce them. They are `ours` if this process decided them."""
        if not steps:
            return
        hub, topic, now = self.process.hub, game_topic(game.id), self.process.clock.now()
        game.state = state = steps[-1].state
        game.held_since = None
        if moved := any(isinstance(event, events.Moved) for event, _ in steps):
            here = (link.lease == self.process.beat.lease for link in state.side(state.turn).links)
            game.told_late = now if ours or any(here) else None
        if state.ending or state.pause or (game.told_late or 0) <= state.since:
            game.told_late = None
        self._arm(game)
        for step in steps:
            shown_at = state.since if moved and game.told_late else now
            hub.tell(topic, announcement(game.id, step, shown_at))
        if moved:
            hub.flush(game.row.player_id(state.turn))  # Their time runs from now.
        hub.hurry(game.row.white_id, game.row.black_id)
        if game.state.ending:
            with suppress(Unavailable):  # The ending stands, whatever could not be read about it.
                await ending_announced.asend(
                    Game, process=self.process, game=game.row, aborted=not game.state.ending.result
                )
            for connection in list(hub.followers(topic)):
                hub.unfollow(connection, topic)

    def _arm(self, game: LiveGame, not_before: int = 0) -> None:
        """A timer that is too early is left alone: most moves put the deadline off."""
        deadline = rules.next_deadline(game.state)
        if game.timer and (deadline is None or deadline < game.timer_at):
            game.timer.cancel()
            game.timer = None
        if deadline is not None and not game.timer:
            game.timer_at = max(deadline, not_before)
            game.timer = self.process.clock.call_at(game.timer_at, partial(self._ring, game))

    def _ring(self, game: LiveGame) -> None:
        game.timer = None
        deadline = rules.next_deadline(game.state)
        if deadline is not None and deadline > self.process.clock.now():
            self._arm(game)
        else:
            self.process.spawn(self.tick(game.id))


async def _judge(
    state: rules.State, command: commands.Command, now: int, news: rules.News
) -> rules.Decision:
    """Decide by the rules, but let no win on time stand where the winner could never mate."""
    decision = rules.decide(state, command, now, news)
    if decision.wins_on_time:
        board, loop = state.position.board, asyncio.get_running_loop()
        if await loop.run_in_executor(_prover, unwinnable.cannot_mate, board, not board.turn):
            return rules.decide(state, command, now, news._replace(cannot_mate=True))
    return decision


def _load(id: str) -> tuple[Game, rules.State]:
    return find_game(id), log.state_of(id)


def _steps(state: rules.State, log: Sequence[events.Event]) -> list[rules.Step]:
    return [rules.Step(event, state := rules.apply(state, event)) for event in log]
