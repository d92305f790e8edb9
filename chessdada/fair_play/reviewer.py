"""Works through the queue of games, with the engine in a process of its own at low priority."""

import asyncio
import logging
from functools import partial

from django.db.models import F

from chessdada.child_process import Child, Stopped
from chessdada.fair_play import analysis, reviews, suspects
from chessdada.fair_play.models import Cause, WaitingGame
from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.process.serving import Process, Service
from chessdada.live.rate_limiters import HOUR_MS
from lobby.topics import REPORTS
from lobby.tournaments.topics import LISTED

logger = logging.getLogger(__name__)

MAX_SECONDS_A_GAME = 600  # On a busy machine the engine gets only what is left over.
RETRY_AFTER_MS = 60_000
GAMES_PER_WRITE = 200


class Reviewer(Service):
    """Of several processes, only the oldest reviews. If it dies, the next takes over."""

    def __init__(self, process: Process, feed: ChangeFeed) -> None:
        super().__init__(process)
        self._to_find = set[Cause]()
        # A count of the changes that may have brought work, and its value when there was none.
        self._changes = self._was_empty_after = 0
        self._found_all_at = self._failed_at = 0
        self._analyst: Child | None = None
        feed.subscribe(REPORTS, partial(self._on_changed, {Cause.REPORTED}))
        feed.subscribe(LISTED, partial(self._on_changed, {Cause.WINNER}))
        feed.subscribe(reviews.QUEUE, partial(self._on_changed, set()))

    async def _on_changed(self, causes: set[Cause], _: set[str]) -> None:
        self._to_find |= causes
        self._changes += 1

    async def every_second(self) -> None:
        if abs(self.process.clock.now() - self._found_all_at) >= HOUR_MS:
            self._found_all_at = self.process.clock.now()
            await self._on_changed(set(suspects.FINDERS), set())
        try:
            while self._may_work and (engine := reviews.find_engine()):
                await self._fill_queue()
                await self._review_next(engine)
        finally:
            if analyst := self._analyst:
                self._analyst = None
                await asyncio.to_thread(analyst.stop)

    @property
    def _may_work(self) -> bool:
        beat, now = self.process.beat, self.process.clock.now()
        is_resting = abs(now - self._failed_at) < RETRY_AFTER_MS
        has_work = self._changes > self._was_empty_after
        return has_work and not is_resting and beat.lease == min(beat.leases)

    async def _fill_queue(self) -> None:
        database = self.process.database
        while self._to_find:
            ids = await database.read_long(suspects.FINDERS[cause := self._to_find.pop()])
            for start in range(0, len(ids), GAMES_PER_WRITE):
                await database.write(reviews.enqueue, ids[start : start + GAMES_PER_WRITE], cause)

    async def _review_next(self, engine: str) -> None:
        database, changes = self.process.database, self._changes
        in_order = WaitingGame.objects.select_related("game").order_by("failures", "cause", "id")
        if (waiting := await database.read_long(in_order.first)) is None:
            self._was_empty_after = changes
            return
        try:
            self._analyst = self._analyst or await asyncio.to_thread(
                Child, max_seconds=MAX_SECONDS_A_GAME, is_awaited=False
            )
            question = reviews.question(waiting.game)
            found = await asyncio.to_thread(
                self._analyst.call, analysis.analyse_with, engine, question
            )
        except (Stopped, *analysis.FAILURES) as error:
            self._failed_at, cause = self.process.clock.now(), str(error) or "It gave no answer."
            logger.warning("Stockfish could not review a game: %s", cause)
            failed = WaitingGame.objects.filter(id=waiting.id)
            await database.write(failed.update, failures=F("failures") + 1, last_failure=cause)
        else:
            await database.write(reviews.store, waiting.game, found)
