"""A clock that moves only when a test says so."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from chessdada.live.process.clock import Clock, LoopLag


@dataclass(eq=False)
class Alarm:
    clock: "ManualClock"
    when: int
    callback: Callable

    def cancel(self):
        self.clock.alarms.discard(self)


class ManualClock(Clock):
    def __init__(self):
        self.lag = LoopLag(monotonic=lambda: 0)  # Real stalls of a test machine do not count.
        self.time = int(time.time() * 1000)
        self.alarms = set()

    def now(self):
        return self.time

    def align(self):
        return self.time

    def call_at(self, when, callback):
        alarm = Alarm(self, when, callback)
        self.alarms.add(alarm)
        return alarm

    def next_stop(self, limit):
        return min([limit, *(alarm.when for alarm in self.alarms if alarm.when > self.time)])

    def ring(self):
        for alarm in [alarm for alarm in self.alarms if alarm.when <= self.time]:
            alarm.cancel()
            alarm.callback()
