"""Picks up what no hint or timer brought: other processes' events and deadlines, and outages."""

import asyncio

from chessdada.live import heartbeat
from chessdada.live.process import Process, Service
from chessdada.refusal import Unavailable
from games import log
from games.live.referee import Referee


class DeadlineSweep(Service):
    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self._news_told: tuple[int, int] | None = None

    async def every_second(self) -> None:
        referee, beat, now = self.process[Referee], self.process.beat, self.process.clock.now()
        heads = await self.process.database.read(log.heads)
        # An outage or a lapsed lease may concern any game, so then every one is looked at.
        news = (beat.outage, beat.newest_lease - len(beat.leases))
        due = {
            id
            for id, head in heads.items()
            if news != self._news_told or (head.deadline is not None and head.deadline <= now)
        }
        for game in referee.at_rest():
            behind = game.id not in heads or heads[game.id].seq > game.state.seq
            unanswered = game.owes_a_delay and now - (game.told_late or 0) >= heartbeat.INTERVAL_MS
            if behind or unanswered or game.held_since is not None:
                due.add(game.id)
        ticks = await asyncio.gather(*map(referee.tick, due), return_exceptions=True)
        if not any(isinstance(failure, Unavailable) for failure in ticks):
            self._news_told = news
        for outcome in ticks:
            if isinstance(outcome, BaseException):
                raise outcome
