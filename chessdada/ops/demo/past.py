"""A clock for days gone by, with the heartbeat that a server would have kept on them."""

from datetime import UTC, datetime

from chessdada.live import heartbeat
from chessdada.live.clock import Clock
from chessdada.live.models import Lease, Outage, Pulse


class Past(Clock):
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

    def wait(self, milliseconds: float) -> None:
        self._time += max(0, round(milliseconds))

    def skip_to(self, date: datetime) -> None:
        self.wait(date.timestamp() * 1000 - self._time)

    def keep_up(self) -> None:
        """Stands for every beat since the last, so that the time between is no outage."""
        Pulse.objects.update(at=self._time)

    def restart(self, down_for: int) -> list[Outage]:
        self.keep_up()
        self.wait(down_for)
        seen, self.beat = self.beat.outage, heartbeat.beat(self, None)
        return heartbeat.outages_between(seen, self.beat.outage)

    def hand_over(self) -> None:
        """The real server's first beat is then a first beat, and not the end of an outage."""
        Pulse.objects.update(at=None)
        Lease.objects.all().delete()
