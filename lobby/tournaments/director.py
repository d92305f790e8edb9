"""Does for live and daily tournaments whatever the passing of time, or a change, calls for."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

from django.db.models import Count, Exists, OuterRef, Q

from chessdada.live.batcher import Batcher
from chessdada.live.feed import ChangeFeed
from chessdada.live.heartbeat import Moment
from chessdada.live.process import Process
from chessdada.live.service import Service
from chessdada.refusal import Refusal
from games.live.referee import Referee
from games.rules import commands
from lobby.tournaments import daily_rounds, live_arena, live_rounds, rounds, running
from lobby.tournaments.models import Board, Play, Status, Tournament, changing
from lobby.tournaments.topics import TOURNAMENT

# One tournament's slow pairing holds up the others' next second for at most this long.
MAX_SECONDS_WAITED = 5
# Many games end together, and each is a change. This lets one pass deal with many.
SECONDS_BETWEEN_PASSES = 0.1
# A daily tournament is looked at when it changes, and this often in case a change was missed.
BETWEEN_DAILY_LOOKS_MS = 60_000


class Director(Service):
    """Every process directs every tournament. The locks let each step happen only once."""

    def __init__(self, process: Process, feed: ChangeFeed, referee: Referee) -> None:
        super().__init__(process)
        self._feed = feed
        self._referee = referee
        self._passes: dict[str, Batcher[None, None]] = {}
        self._free_since: dict[str, dict[int, int]] = {}  # for each arena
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
        for id in (
            ids - self._free_since.keys()
        ):  # Nothing in an arena is due the moment it changes.
            self.process.spawn(self._direct_soon(id))

    async def _direct_soon(self, id: str) -> None:
        await asyncio.sleep(SECONDS_BETWEEN_PASSES)
        await self.direct(id)

    async def _pass(self, id: str, _: object) -> None:
        process, read = self.process, self.process.database.read_long
        with suppress(Refusal):  # The next pass starts from whatever stands then.
            await process.ensure_healthy()
            for game in await read(_games_to_call_off, id):
                await self._referee.submit(game, commands.CallOff(), process.clock.now())
            while await self._step(await read(Tournament.objects.filter(id=id).first)):
                pass
            await self._feed.deliver_own()

    async def _step(self, tournament: Tournament | None) -> bool:
        """Take any step that is due, and say whether another may follow at once."""
        if tournament is None or not tournament.runs_by_itself or tournament.is_finished:
            return False
        await self.process.ensure_healthy()
        id, moment = tournament.id, self.process.moment
        if tournament.is_planned:
            is_due = tournament.starts_at and tournament.starts_at.timestamp() * 1000 <= moment.now
            return bool(is_due) and await self._write(partial(running.start, id))
        if tournament.outage < moment.outage:
            return await self._write(partial(_allow_for_outages, id))
        if tournament.is_arena:
            await self._step_in_arena(tournament, moment.now)
            return False
        return not tournament.held and await self._step_in_round(tournament, moment.now)

    async def _step_in_round(self, tournament: Tournament, now: int) -> bool:
        id, database = tournament.id, self.process.database
        way = daily_rounds if tournament.is_daily else live_rounds
        for lot in await database.read_long(way.boards_due, tournament, now):
            await self._write(partial(way.serve_boards, id, lot))
        if not await database.read_long(live_rounds.is_between_rounds, tournament):
            return False
        if tournament.round == tournament.rounds or not (tournament.due_at or tournament.dead_end):
            return await self._write(partial(live_rounds.end_round, id))
        if tournament.dead_end or now < (tournament.due_at or 0):
            return False
        if asked := await database.read_long(rounds.question, id, tournament.round + 1):
            pairs = await asyncio.to_thread(rounds.answer, *asked)
            await database.write(rounds.store, id, asked[1], pairs, None, by_itself=True)
        return True

    async def _step_in_arena(self, tournament: Tournament, now: int) -> None:
        id, read = tournament.id, self.process.database.read_long
        free_since = self._free_since.setdefault(id, {})
        if live_arena.is_over(tournament, now):
            if not await read(tournament.boards.open().exists):
                await self._write(partial(live_arena.end, id))
        elif not tournament.held:
            for lot in await read(live_arena.pairs_due, tournament, free_since, now):
                await self._write(partial(live_arena.start_games, id, lot))
                for player in (player for pair in lot for player in pair):
                    free_since.pop(player, None)

    async def _write(self, verb: Callable[[Moment], None]) -> bool:
        """Run a verb as of its turn on the writer's thread, unless an outage may have begun."""

        def run_if_healthy() -> bool:
            moment = self.process.moment
            if is_healthy := self.process.healthy:
                verb(moment)
            return is_healthy

        return await self.process.database.write(run_if_healthy)


def _needing_a_look(now: int, *, all_daily: bool) -> set[str]:
    to_call_off = Board.objects.in_progress().filter(tournament=OuterRef("id"), set_aside=True)
    daily = Q(play=Play.DAILY) if all_daily else Q(play=Play.DAILY, due_at__lte=now, held=False)
    live = Tournament.objects.filter(
        Q(play=Play.LIVE) | daily | Exists(to_call_off), status=Status.RUNNING
    )
    due = Tournament.objects.filter(
        status=Status.PLANNED,
        play__in=(Play.LIVE, Play.DAILY),
        starts_at__lte=datetime.fromtimestamp(now / 1000, UTC),
    )
    startable = due.annotate(players=Count("entrants")).filter(players__gte=2)
    return {id for (id,) in live.values_list("id").union(startable.values_list("id"))}


def _games_to_call_off(id: str) -> list[str]:
    boards = Board.objects.in_progress().filter(tournament=id, set_aside=True)
    return [str(game) for game in boards.values_list("game", flat=True)]


def _allow_for_outages(id: str, moment: Moment) -> None:
    with changing(id) as tournament:
        running.allow_for_outages(tournament, moment)
