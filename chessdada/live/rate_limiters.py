"""The counters behind rate limits, and the rate of a socket's messages.

Each process counts by itself, and `CHESSDADA_RATE_LIMITS=off` lifts the limits.
"""

import ipaddress
import threading
from collections import OrderedDict, deque
from typing import NamedTuple

from django.conf import settings

from chessdada.refusal import Code, Refusal
from chessdada.words import gettext


class Rate(NamedTuple):
    per_second: int
    burst: int


MESSAGE_RATE = Rate(per_second=20, burst=60)

HOUR_MS = 60 * 60 * 1000


def address_of(host: str) -> str:
    """Return what is counted as one address. An IPv6 user has a whole /64 to choose from."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return "0.0.0.0"
    if isinstance(address, ipaddress.IPv4Address):
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))


class TokenBucket:
    """Allows a burst, and refills at a steady rate."""

    def __init__(self, rate: Rate, now: int) -> None:
        self._rate = rate
        self._left = float(rate.burst)
        self._at = now

    def give_back(self) -> None:
        self._left += 1

    def is_full(self, now: int) -> bool:
        return self._left_at(now) == self._rate.burst

    def take(self, now: int) -> bool:
        """Take one token, and say whether there was one."""
        self._left, self._at = self._left_at(now), now
        if self._left < 1:
            return False
        self._left -= 1
        return True

    def _left_at(self, now: int) -> float:
        earned = max(0, now - self._at) * self._rate.per_second / 1000
        return min(self._rate.burst, self._left + earned)


class Allowance(TokenBucket):
    """Limits one socket's messages, or one player's requests to the Lichess API."""

    def __init__(self, now: int) -> None:
        super().__init__(MESSAGE_RATE, now)

    def spend(self, now: int) -> None:
        if not self.take(now) and settings.RATE_LIMITS:
            rate, burst = MESSAGE_RATE
            raise Refusal(
                Code.RATE_LIMITED,
                gettext(
                    "You may send %(rate)s messages a second, in bursts of %(burst)s.",
                    rate=rate,
                    burst=burst,
                ),
            )


class HourlyLimit:
    """Allows a number of actions an hour for each key. Any thread may use it."""

    def __init__(self, most: int, complaint: str) -> None:
        self._most = most
        self._complaint = complaint
        self._times: OrderedDict[str, deque[int]] = OrderedDict()  # the longest idle first
        self._lock = threading.Lock()

    def spend(self, key: str, now: int) -> None:
        if not settings.RATE_LIMITS:
            return
        with self._lock:
            # A time can lie in the future, after the clock is set back.
            while self._times and abs(now - next(iter(self._times.values()))[-1]) >= HOUR_MS:
                self._times.popitem(last=False)
            times = self._times.setdefault(key, deque(maxlen=self._most))
            if len(times) == self._most and abs(now - times[0]) < HOUR_MS:
                raise Refusal(Code.RATE_LIMITED, self._complaint)
            times.append(now)
            self._times.move_to_end(key)
