"""Works through the queue of games, with the engine in a process of its own at low priority."""

import asyncio
import logging
import subprocess
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
from django.db.models import F

from chessdada.fair_play import analysis, reviews, suspects
from chessdada.fair_play.analysis import Analysis, Question
from chessdada.fair_play.models import Cause, WaitingGame
from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.process.serving import Process, Service
from chessdada.live.rate_limiters import HOUR_MS
from lobby.topics import REPORTS
from lobby.tournaments.topics import LISTED

logger = logging.getLogger(__name__)

ROOT = Path(__file__).parents[2]
MAX_SECONDS_A_GAME = 600  # On a busy machine the engine gets only what is left over.
RETRY_AFTER_MS = 60_000
GAMES_PER_WRITE = 200


class EngineFailed(Exception):
    pass


class Analyst:
    """The child process. It has no database, so it never holds a lock that a move waits for."""

    def __init__(self, engine: str) -> None:
        self._child = subprocess.Popen(
            [sys.executable, "-m", analysis.__name__, engine],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=ROOT,
        )

    def analyse(self, question: Question) -> Analysis:
        """Wait for a game's analysis. This blocks until it comes, or until `stop` is called."""
        assert self._child.stdin is not None
        assert self._child.stdout is not None
        with suppress(OSError, ValueError):  # The child has gone, and may have said why.
            self._child.stdin.write(msgspec.json.encode(question) + b"\n")
            self._child.stdin.flush()
        answer = msgspec.json.decode(self._child.stdout.readline() or b'""', type=Analysis | str)
        if isinstance(answer, str):
            raise EngineFailed(answer or "It stopped without an answer.")
        return answer

    def stop(self) -> None:
        """End the child. Its engine ends when its input closes."""
        self._child.kill()
        with suppress(OSError), self._child:
            pass


class Reviewer(Service):
    """Of several processes, only the oldest reviews. If it dies, the next takes over."""

    def __init__(self, process: Process, feed: ChangeFeed) -> None:
        super().__init__(process)
        self._to_find = set[Cause]()
        # A count of the changes that may have brought work, and its value when there was none.
        self._changes = self._was_empty_after = 0
        self._found_all_at = self._failed_at = 0
        self._analyst: Analyst | None = None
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
            self._analyst = self._analyst or await asyncio.to_thread(Analyst, engine)
            async with asyncio.timeout(MAX_SECONDS_A_GAME):
                found = await asyncio.to_thread(
                    self._analyst.analyse, reviews.question(waiting.game)
                )
        except (EngineFailed, OSError) as error:
            self._failed_at, cause = self.process.clock.now(), str(error) or "It gave no answer."
            logger.warning("Stockfish could not review a game: %s", cause)
            failed = WaitingGame.objects.filter(id=waiting.id)
            await database.write(failed.update, failures=F("failures") + 1, last_failure=cause)
        else:
            await database.write(reviews.store, waiting.game, found)
