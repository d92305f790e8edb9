"""Provides a clock that runs in the past, with the heartbeat that a server would have kept."""

from collections.abc import Sequence
from datetime import UTC, datetime

from chessdada.live.models import Lease, Outage, Pulse
from chessdada.live.process import heartbeat
from chessdada.live.process.clock import Clock
from games import lifecycle, rules


class SimulatedClock(Clock):
    """A clock that starts at a past date, and moves forward only when it is told to."""

    def __init__(self, start: datetime) -> None:
        self._time = 0
        self.skip_to(start)
        self.beat = heartbeat.beat(self, None)

    def now(self) -> int:
        return self._time

    def align(self) -> int:
        return self._time

    @property
    def date(self) -> datetime:
        return datetime.fromtimestamp(self._time / 1000, UTC)

    @property
    def moment(self) -> heartbeat.Moment:
        return heartbeat.Moment(self._time, self.beat.outage)

    def wait(self, milliseconds: float) -> None:
        self._time += max(0, round(milliseconds))

    def skip_to(self, date: datetime) -> None:
        self.wait(date.timestamp() * 1000 - self._time)

    def record_heartbeat(self) -> None:
        """Record a heartbeat now, so that the time since the last one is not an outage."""
        Pulse.objects.update(at=self._time)

    def finish_game(self, id: str, steps: Sequence[rules.Step]) -> None:
        """Store a game's last steps and its result, as the server would at this time."""
        self.record_heartbeat()
        stored = lifecycle.finish(id, steps, self, self.date)
        assert stored

    def restart(self, down_for: int) -> list[Outage]:
        """Simulate the server being down for `down_for` milliseconds, and return the outages."""
        self.record_heartbeat()
        self.wait(down_for)
        seen, self.beat = self.beat.outage, heartbeat.beat(self, None)
        return heartbeat.outages_between(seen, self.beat.outage)

    def hand_over(self) -> None:
        """Clear the heartbeat, so that the real server's first beat does not record an outage."""
        Pulse.objects.update(at=None)
        Lease.objects.all().delete()
