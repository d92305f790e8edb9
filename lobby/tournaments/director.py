"""Does for live and daily tournaments whatever the passing of time, or a change, calls for."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.db.models import Count, Exists, OuterRef, Q

from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.process.batcher import Batcher
from chessdada.live.process.heartbeat import Moment
from chessdada.live.process.serving import Process, Service
from chessdada.refusal import Refusal
from games.live.referee import Referee
from games.rules import commands
from lobby.tournaments import play, rounds, running, systems
from lobby.tournaments.models import Board, Boards, Status, Tournament
from lobby.tournaments.play import timetable
from lobby.tournaments.topics import TOURNAMENT

# One tournament's slow pairing holds up the others' next second for at most this long.
MAX_SECONDS_WAITED = 5
# Many games end together, and each is a change. This lets one pass deal with many.
SECONDS_BETWEEN_PASSES = 0.1
# A daily tournament is looked at when it changes, and this often in case a change was missed.
BETWEEN_DAILY_LOOKS_MS = 60_000
GAMES_PER_TRANSACTION = 2  # Moves wait while games are started.


class Director(Service):
    """Every process directs every tournament. The locks let each step happen only once."""

    def __init__(self, process: Process, feed: ChangeFeed, referee: Referee) -> None:
        super().__init__(process)
        self._feed = feed
        self._referee = referee
        self._passes: dict[str, Batcher[None, None]] = {}
        self._free_since: dict[str, dict[int, int]] = {}  # for systems that pair who is free
        self._saw_all_daily_at = 0
        feed.subscribe(TOURNAMENT, self._on_changed)

    async def every_second(self) -> None:
        now = self.process.clock.now()
        if all_daily := abs(now - self._saw_all_daily_at) >= BETWEEN_DAILY_LOOKS_MS:
            self._saw_all_daily_at = now
        ids = await self.process.database.read_long(_needing_a_look, now, all_daily=all_daily)
        self._passes = {id: each for id, each in self._passes.items() if id in ids}
        self._free_since = {id: each for id, each in self._free_since.items() if id in ids}
        if passes := [self.direct(id) for id in ids]:
            for done in (await asyncio.wait(passes, timeout=MAX_SECONDS_WAITED))[0]:
                done.result()

    def direct(self, id: str) -> asyncio.Future[None]:
        """Look at a tournament, in a pass that begins after this call."""
        return self._passes.setdefault(id, Batcher(partial(self._pass, id))).submit(None)

    async def _on_changed(self, ids: set[str]) -> None:
        for id in ids:
            if not self._free_since.get(id):  # Waiting players are paired only once a second.
                self.process.spawn(self._direct_soon(id))

    async def _direct_soon(self, id: str) -> None:
        await asyncio.sleep(SECONDS_BETWEEN_PASSES)
        await self.direct(id)

    async def _pass(self, id: str, _: object) -> None:
        process, read = self.process, self.process.database.read_long
        with suppress(Refusal):  # The next pass starts from whatever stands then.
            await process.ensure_healthy()
            for game in await read(lambda: [str(each.game_id) for each in _to_call_off(id)]):
                await self._referee.submit(game, commands.CallOff(), process.clock.now())
            while await self._step(await read(Tournament.objects.filter(id=id).first)):
                pass
            await self._feed.deliver_own()

    async def _step(self, tournament: Tournament | None) -> bool:
        """Take any step that is due, and say whether another may follow at once."""
        if tournament is None or tournament.is_finished or not play.of(tournament).runs_by_itself:
            return False
        await self.process.ensure_healthy()
        id, moment = tournament.id, self.process.moment
        if tournament.is_planned:
            is_due = tournament.starts_at and tournament.starts_at.timestamp() * 1000 <= moment.now
            return bool(is_due) and await self._write(partial(running.start, id))
        if tournament.outage < moment.outage:
            return await self._write(partial(running.advance, id))
        return await self._step_while_running(tournament, moment.now)

    async def _step_while_running(self, tournament: Tournament, now: int) -> bool:
        id, system, database = tournament.id, systems.of(tournament), self.process.database
        if not tournament.held:
            free_since = self._free_since.setdefault(id, {})
            due = await database.read_long(system.games_due, now, free_since)
            for first in range(0, len(due), GAMES_PER_TRANSACTION):
                lot = due[first : first + GAMES_PER_TRANSACTION]
                await self._write(partial(running.start_games, id, lot))
        if await database.read_long(tournament.boards.open().exists):
            return False
        is_stopped = tournament.held or tournament.dead_end
        if system.is_over(now) or (timetable.needs_a_time(tournament, now) and not is_stopped):
            return await self._write(partial(running.advance, id))
        if is_stopped or now < (tournament.due_at or 0):
            return False
        if asked := await database.read_long(rounds.question, id, tournament.round + 1):
            pairs = await asyncio.to_thread(rounds.answer, *asked)
            if isinstance(pairs, str) and asked[1] != await database.read_long(
                system.task, asked[1].round
            ):
                return False  # It may be possible when more of the entrants are connected.
            await database.write(rounds.store, id, asked[1], pairs, None, by_itself=True)
        return True

    async def _write(self, verb: Callable[[Moment], None]) -> bool:
        """Run a verb as of its turn on the writer's thread, unless an outage may have begun."""

        def run_if_healthy() -> bool:
            moment = self.process.moment
            if is_healthy := self.process.healthy:
                verb(moment)
            return is_healthy

        return await self.process.database.write(run_if_healthy)


def _needing_a_look(now: int, *, all_daily: bool) -> set[str]:
    directed = [way for way in play.WAYS.values() if way.runs_by_itself]
    is_directed = Q(play__in=[way.key for way in directed])
    is_urgent = Q(play__in=[way.key for way in directed if way.is_simultaneous])
    is_due = is_directed if all_daily else is_directed & Q(due_at__lte=now, held=False)
    is_wanted = is_urgent | is_due | Exists(_to_call_off(OuterRef("id")))
    live = Tournament.objects.filter(is_wanted, status=Status.RUNNING)
    present = timetable.as_datetime(now)
    due = Tournament.objects.filter(is_directed, status=Status.PLANNED, starts_at__lte=present)
    startable = due.annotate(players=Count("entrants")).filter(players__gte=2)
    return {id for (id,) in live.values_list("id").union(startable.values_list("id"))}


def _to_call_off(tournament: str | OuterRef) -> Boards:
    return Board.objects.in_progress().filter(tournament=tournament, set_aside=True)


def moment_of(process: Process) -> Moment:
    """Return the moment for a verb that a request's thread calls, once the process is healthy."""
    process.call(process.ensure_healthy())
    return process.moment


def direct_now(process: Process, id: str) -> None:
    """Wait, on a request's thread, until whatever is due in a tournament has been done."""

    async def one_pass() -> None:
        await process[Director].direct(id)

    process.call(one_pass())
