"""Decides one command per game at a time, stores what follows, and only then tells the sockets.

The games in memory are a cache, which has a game only while something here holds it. The log's key
decides between processes, so any process can serve any game.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial

from django.db import transaction

from chessdada.live.feed.notices import Notices
from chessdada.live.process import heartbeat
from chessdada.live.process.batcher import Batcher
from chessdada.live.process.group_commit import GroupCommit
from chessdada.live.process.serving import Process, Service
from chessdada.refusal import Code, Refusal, Unavailable
from chessdada.words import gettext
from games import lifecycle, log, openings, rules, schedule, unwinnable
from games.live.game import LiveGame
from games.live.game_notices import GameNotices
from games.live.states import RecentStates
from games.messages import announcement, game_group
from games.models import Game, find_game
from games.queries import EventRow, ScheduleRow
from games.rules import commands, events
from games.rules.terms import Color

MAX_ATTEMPTS = 10
# A deadline that has passed but could not be enforced yet is looked at again after this long.
LOOK_AGAIN_MS = 20

Decision = tuple[list[EventRow], ScheduleRow | None]

# It has one thread, since each busy one takes turns with the event loop at the interpreter's lock.
_prover = ThreadPoolExecutor(1, "prover")


class Referee(Service):
    def __init__(self, process: Process, notices: Notices, states: RecentStates) -> None:
        super().__init__(process)
        self.stored = 0
        self.seconds_storing = 0.0
        self._states = states
        self._games: dict[str, LiveGame] = {}
        self._updating: dict[str, asyncio.Task[LiveGame]] = {}
        self._after_endings: list[Callable[[LiveGame], Awaitable[None]]] = []
        self._decisions = Batcher[Decision, bool](
            lambda decisions: process.database.write_next(_store, decisions)
        )
        self._endings = GroupCommit(process.database.write_soon)
        self.notices = GameNotices(notices, self._games.get, self._on_notice)

    async def start(self) -> None:
        await self.process.database.read_long(openings.of, ["e2e4"])  # No move waits for the list.

    def after_ending(self, listener: Callable[[LiveGame], Awaitable[None]]) -> None:
        """Call `listener` after announcing an ending, while the game's sockets still follow it."""
        self._after_endings.append(listener)

    def hold(self, id: str) -> LiveGame:
        """Keep a game in memory until `release`. It is loaded when its lock is first taken."""
        game = self._games.get(id) or self._games.setdefault(id, LiveGame(id))
        game.holders += 1
        return game

    def release(self, game: LiveGame) -> None:
        game.holders -= 1
        if game.holders or game.unstored_since is not None:
            return
        del self._games[game.id]
        if game.timer:
            game.timer.cancel()
        if game.loaded:
            self._states.remember(game.id, game.state)

    @property
    def has_games(self) -> bool:
        return bool(self._games)

    def held(self, id: str) -> LiveGame | None:
        """Return a game if it is in memory. Any thread may ask, and must only read it."""
        game = self._games.get(id)
        return game if game and game.loaded else None

    @property
    def games_held(self) -> int:
        return len(self._games)

    def idle_games(self) -> list[LiveGame]:
        """Return the live games in memory that are not being decided just now."""
        games = (game for game in self._games.values() if game.loaded)
        return [game for game in games if not game.lock.locked() and not game.state.ending]

    @asynccontextmanager
    async def lock(self, id: str) -> AsyncIterator[LiveGame]:
        """Load a game and lock it. Callers get the lock in the order in which they asked."""
        game = self.hold(id)
        try:
            async with game.lock:
                if not game.loaded:
                    game.row, game.state = await self.process.database.read_next(self._load, id)
                    game.loaded = True
                    self.notices.find_holders(game)
                    self._set_timer(game)
                yield game
        finally:
            self.release(game)

    async def submit(self, id: str, command: commands.Command, arrived: int) -> None:
        async with self.lock(id) as game:
            await self.decide(game, command, arrived)

    async def submit_for(
        self, player: int, id: str, command: Callable[[Color], commands.Command], arrived: int
    ) -> None:
        """Submit a command for whichever color `player` has in the game."""
        async with self.lock(id) as game:
            await self.decide(game, command(game.color_of(player)), arrived)

    async def tick(self, id: str) -> LiveGame:
        """Bring a game up to date with its log, any outage and its deadlines, and return it."""
        now = self.process.clock.now()
        async with self.lock(id) as game:
            await self.decide(game, commands.Tick(), now)
            self._set_timer(game, not_before=now + LOOK_AGAIN_MS)  # It may have fired too early.
        return game

    async def shared_tick(self, id: str) -> None:
        """Tick, or share the tick that is under way, so that no move waits for a crowd."""
        if id not in self._updating:
            self._updating[id] = asyncio.create_task(self.tick(id))
            self._updating[id].add_done_callback(lambda _: self._updating.pop(id))
        await asyncio.shield(self._updating[id])

    async def decide(self, game: LiveGame, command: commands.Command, arrived: int) -> None:
        """Carry out a command as of when it `arrived`. The caller has the game's lock."""
        try:
            await self._decide(game, command, arrived)
        except Exception as error:
            failed = isinstance(error, Unavailable) or not isinstance(error, Refusal)
            own_move = isinstance(command, commands.Move) and command.color is game.state.turn
            if failed and own_move and game.unstored_since is None and not game.state.ending:
                game.unstored_since = arrived
            raise

    async def _decide(self, game: LiveGame, command: commands.Command, arrived: int) -> None:
        for _ in range(MAX_ATTEMPTS):
            facts = await self._facts(game)
            now = min(arrived, self.process.clock.now())  # The clock may have been set back.
            steps, refusal = await _judge(game.state, command, now, facts)
            if steps:
                if not await self._store(game, steps):
                    await self._catch_up(game)
                    continue
                self.notices.tell(game, steps[-1].state.seq)
                await self._announce(game, steps, ours=True)
                # An overloaded process must not double its writes. So a delay is stored with the
                # reply or within two seconds, unless that reply may come to another process.
                if game.owes_a_delay and len(self.process.beat.leases) > 1:
                    self.process.spawn(self.tick(game.id))
            elif await self._catch_up(game):
                continue  # Only a current state may refuse a command, or find nothing to do.
            if refusal:
                raise refusal
            return
        raise Unavailable(gettext("The game changed at the same moment. Try again."))

    def _load(self, id: str) -> tuple[Game, rules.State]:
        row = find_game(id)
        if row.is_recorded:
            raise Refusal(Code.GAME_OVER, gettext("That game was played away from the site."))
        return row, self._states.read(id)

    async def _facts(self, game: LiveGame) -> rules.ServerFacts:
        """Gather what this process knows and the game's log does not."""
        process = self.process
        await process.ensure_healthy()
        beat, seen = process.beat, game.state.outage
        if seen < beat.outage and not game.state.ending:
            outages = await process.database.read_next(heartbeat.outages_between, seen, beat.outage)
        else:
            outages = game.unstored_move(process.clock.now())
        decided_until = process.arrivals.earliest(game.id, process.clock.arrival())
        return rules.ServerFacts(
            outages, beat.has_lapsed, game.announced_at, decided_until=decided_until
        )

    async def _store(self, game: LiveGame, steps: list[rules.Step]) -> bool:
        """Store a decision, and return False if it was based on a state that is out of date."""
        process, began = self.process, time.monotonic()
        if steps[-1].state.ending:
            won = await self._endings.run(partial(lifecycle.finish, game.id, steps, process.clock))
            if not won:
                await process.renew()  # If an outage stopped it, this learns of the outage.
        elif game.row.is_daily:
            won = await process.database.write_soon(lifecycle.advance, game.row, steps)
        else:
            decision = log.rows(game.id, steps), schedule.entry_after(game.id, steps)
            won = await self._decisions.submit(decision)
        if won:
            self.stored += 1
            self.seconds_storing += time.monotonic() - began
        return won

    def _on_notice(self, id: str, seq: int) -> None:
        self.process.spawn(self._catch_up_to(id, seq))

    async def _catch_up_to(self, id: str, seq: int) -> None:
        async with self.lock(id) as game:
            if game.state.seq < seq:
                await self._catch_up(game)

    async def _catch_up(self, game: LiveGame) -> bool:
        """Read and announce what other processes have stored, and say whether there was any."""
        missed = await self.process.database.read_next(log.read, game.id, game.state.seq)
        if missed:
            await self._announce(game, _steps(game.state, missed), ours=False)
        return bool(missed)

    async def _announce(self, game: LiveGame, steps: Sequence[rules.Step], *, ours: bool) -> None:
        """Apply stored steps and tell the sockets. They are `ours` if this process decided them."""
        hub, group, now = self.process.hub, game_group(game.id), self.process.clock.now()
        game.state = state = steps[-1].state
        game.unstored_since = None
        if moved := any(isinstance(event, events.Moved) for event, _ in steps):
            here = (link.lease == self.process.beat.lease for link in state.side(state.turn).links)
            game.announced_at = now if ours or any(here) else None
        if state.ending or state.pause or (game.announced_at or 0) <= state.since:
            game.announced_at = None
        self._set_timer(game)
        for step in steps:
            shown_at = state.since if moved and game.announced_at else now
            hub.tell(group, announcement(game.id, step, shown_at))
        hub.put_first(game.row.white_id, game.row.black_id)
        if moved and game.announced_at:  # On a busy loop, the hub writes a good deal later.
            self.process.loop.call_soon(self._note_written, game, state)
        if state.ending:
            for listener in self._after_endings:
                with suppress(Unavailable):  # The ending stands, whatever could not be read.
                    await listener(game)
            for connection in list(hub.followers(group)):
                hub.unfollow(connection, group)

    def _note_written(self, game: LiveGame, state: rules.State) -> None:
        if game.state is state:
            game.announced_at = self.process.clock.now()

    def _set_timer(self, game: LiveGame, not_before: int = 0) -> None:
        """Set a timer for the next deadline. An earlier one stays, since most moves put it off."""
        deadline = rules.next_deadline(game.state)
        if game.timer and (deadline is None or deadline < game.timer_at):
            game.timer.cancel()
            game.timer = None
        if deadline is not None and not game.timer:
            game.timer_at = max(deadline, not_before)
            game.timer = self.process.clock.call_at(game.timer_at, partial(self._on_timer, game))

    def _on_timer(self, game: LiveGame) -> None:
        game.timer = None
        deadline = rules.next_deadline(game.state)
        if deadline is not None and deadline > self.process.clock.now():
            self._set_timer(game)
        else:
            self.process.spawn(self.tick(game.id))


async def _judge(
    state: rules.State, command: commands.Command, now: int, facts: rules.ServerFacts
) -> rules.Decision:
    """Decide by the rules, but let no win on time stand where the winner could never mate."""
    decision = rules.decide(state, command, now, facts)
    if decision.wins_on_time:
        board, loop = state.position.board, asyncio.get_running_loop()
        if await loop.run_in_executor(_prover, unwinnable.cannot_mate, board, not board.turn):
            return rules.decide(state, command, now, facts._replace(cannot_mate=True))
    return decision


def _store(decisions: list[Decision]) -> list[bool]:
    """Append to the games' logs, together with any changes to their schedules."""
    appended = [rows for rows, _ in decisions]
    if not any(entry for _, entry in decisions):
        return log.append(appended)
    with transaction.atomic():
        won = log.append(appended)
        entries = (entry for (_, entry), stored in zip(decisions, won, strict=True) if stored)
        schedule.update(filter(None, entries))
    return won


def _steps(state: rules.State, log: Sequence[events.Event]) -> list[rules.Step]:
    return [rules.Step(event, state := rules.apply(state, event)) for event in log]
