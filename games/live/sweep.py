"""Enforces the deadlines of games that no process holds."""

import logging

from chessdada.live.process.serving import Process, Service
from chessdada.refusal import Unavailable
from games import schedule
from games.live.referee import Referee
from games.queries import ScheduleRow

logger = logging.getLogger(__name__)

# Where there are several processes, the one that holds a game gets this long to deal with it.
LEAVE_TO_HOLDER_MS = 2000
ENTRIES_PER_WRITE = 100


class DeadlineSweep(Service):
    """Looks at each game whose scheduled time has come, and either ends it or sets a later time."""

    def __init__(self, process: Process, referee: Referee) -> None:
        super().__init__(process)
        self._referee = referee
        self._outage = 0  # the latest that the schedule allows for

    async def every_second(self) -> None:
        process = self.process
        if (outage := process.beat.outage) != self._outage:
            await process.database.write(schedule.allow_for_outage, outage)
            self._outage = outage
        now = process.clock.now()
        margin = LEAVE_TO_HOLDER_MS if len(process.beat.leases) > 1 else 0
        due = [
            id
            for id, look_at in await process.database.read(schedule.due, now)
            if look_at <= now - margin or self._referee.held(id)
        ]
        for start in range(0, len(due), ENTRIES_PER_WRITE):
            # They are loaded one at a time, so that a backlog takes neither memory nor the thread.
            found = [await self._look_at(id) for id in due[start : start + ENTRIES_PER_WRITE]]
            if entries := list(filter(None, found)):
                await process.database.write(schedule.update, entries)

    async def _look_at(self, id: str) -> ScheduleRow | None:
        """Enforce whatever is due in a game, and return its next entry if it goes on."""
        now, game = self.process.clock.now(), self._referee.held(id)
        try:
            if game is None or schedule.entry(id, game.state, now).look_at <= now:
                game = await self._referee.tick(id)
        except Unavailable:
            raise
        except Exception:
            logger.exception("Game %s could not be looked at.", id)
            return None
        return None if game.state.ending else schedule.entry(id, game.state, now)
