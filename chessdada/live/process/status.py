"""Tells the log and the sockets when this process stops being able to store, or starts again."""

import logging
from contextlib import suppress

from chessdada.live.feed.notices import Notices
from chessdada.live.process import heartbeat
from chessdada.live.process.serving import Process, Service
from chessdada.live.sockets.connection import RESTARTING
from chessdada.live.sockets.messages import ServerStatus
from chessdada.refusal import Unavailable

logger = logging.getLogger(__name__)

NOTICE = "beat"
# With no word from the other processes, one that is down for this long assumes that they are up.
ASSUME_CUT_OFF_MS = 2 * heartbeat.LEASE_MS


class StatusBroadcaster(Service):
    def __init__(self, process: Process, notices: Notices) -> None:
        super().__init__(process)
        self._notices = notices
        self._available = True  # as the sockets were last told
        self._others_beat_at = 0
        notices.listen(NOTICE, self.on_others_beat)

    def on_others_beat(self, at: int) -> None:
        self._others_beat_at = at

    async def every_second(self) -> None:
        process = self.process
        with suppress(Unavailable):
            await process.ensure_healthy()
        if process.retired:
            return
        if process.healthy:
            self._notices.send(NOTICE, process.beat.at)
            self._others_beat_at = 0  # It may be from before the clock was set back.
        elif self._is_cut_off():
            # The site is up and clocks are running, so these players must find another process.
            for connection in process.connections:
                connection.close(RESTARTING, "This server cannot reach its database.")
        if process.healthy != self._available:
            self._available = process.healthy
            if not self._available:
                logger.warning("Nothing can be stored: %s", process.trouble or "no answer")
            ready = [connection for connection in process.connections if connection.had_hello]
            process.hub.send(ready, ServerStatus(self._available))

    def _is_cut_off(self) -> bool:
        """Say whether this process alone has lost the database."""
        beat_at = self.process.beat.at
        if self._others_beat_at > beat_at + heartbeat.OUTAGE_GAP_MS:
            return True
        return self._notices.is_shared and self.process.clock.now() > beat_at + ASSUME_CUT_OFF_MS
