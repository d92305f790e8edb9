"""Tells the log and the sockets when this process stops being able to store, or starts again."""

import logging
from contextlib import suppress

from chessdada.live import heartbeat
from chessdada.live.connection import RESTARTING
from chessdada.live.messages import ServerStatus, frame
from chessdada.live.process import Process, Service
from chessdada.refusal import Unavailable

logger = logging.getLogger(__name__)

# With no word from the other processes, one that is down for this long assumes that they are up.
ASSUME_CUT_OFF_MS = 2 * heartbeat.LEASE_MS


class StatusBroadcaster(Service):
    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self._available = True  # as the sockets were last told
        self._others_beat_at = 0

    def hear(self, detail: int) -> None:
        self._others_beat_at = detail

    async def every_second(self) -> None:
        process = self.process
        with suppress(Unavailable):
            await process.ensure_healthy()
        if process.retired:
            return
        if process.healthy:
            self.hint(process.beat.at)
            self._others_beat_at = 0  # It may be from before the clock was set back.
        elif self._cut_off():
            # The site is up and clocks are running, so these players must find another process.
            for connection in process.connections:
                connection.close(RESTARTING, "This server cannot reach its database.")
        if process.healthy != self._available:
            self._available = process.healthy
            if not self._available:
                logger.warning("Nothing can be stored: %s", process.trouble or "no answer")
            greeted = [connection for connection in process.connections if connection.greeted]
            process.hub.send(greeted, frame(ServerStatus(self._available)))

    def _cut_off(self) -> bool:
        beat_at = self.process.beat.at
        if self._others_beat_at > beat_at + heartbeat.OUTAGE_GAP_MS:
            return True
        return bool(self.process.relay) and self.process.clock.now() > beat_at + ASSUME_CUT_OFF_MS
