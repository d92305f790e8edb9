"""Rate limits, counted in each process. `CHESSDADA_RATE_LIMITS=off` lifts them."""

import ipaddress
import threading
from collections import OrderedDict, deque

from django.conf import settings

from chessdada.wire.refusal import Code, Refusal

MESSAGES_A_SECOND = 20
MESSAGES_AT_ONCE = 60
SOCKETS_A_PLAYER = 10
SOCKETS_AN_ADDRESS = 500

HOUR = 60 * 60 * 1000


def address_of(host: str) -> str:
    """What is counted as one address. An IPv6 user has a whole /64 to choose from."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return "0.0.0.0"
    if isinstance(address, ipaddress.IPv4Address):
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))


class Allowance:
    """One socket's messages, or one player's requests, as a bucket that refills."""

    def __init__(self, now: int) -> None:
        self._left = float(MESSAGES_AT_ONCE)
        self._at = now

    def give_back(self) -> None:
        self._left += 1

    def is_full(self, now: int) -> bool:
        return (now - self._at) * MESSAGES_A_SECOND >= MESSAGES_AT_ONCE * 1000

    def spend(self, now: int) -> None:
        earned = max(0, now - self._at) * MESSAGES_A_SECOND / 1000
        self._left, self._at = min(MESSAGES_AT_ONCE, self._left + earned), now
        if self._left >= 1:
            self._left -= 1
        elif settings.RATE_LIMITS:
            limit = f"{MESSAGES_A_SECOND} messages a second, in bursts of {MESSAGES_AT_ONCE}"
            raise Refusal(Code.RATE_LIMITED, f"You may send {limit}.")


class HourlyLimit:
    """So many an hour for each key. Any thread may use it."""

    def __init__(self, most: int, complaint: str) -> None:
        self._most = most
        self._complaint = complaint
        self._times: OrderedDict[str, deque[int]] = OrderedDict()  # the longest idle first
        self._lock = threading.Lock()

    def spend(self, key: str, now: int) -> None:
        if not settings.RATE_LIMITS:
            return
        with self._lock:
            while self._times and next(iter(self._times.values()))[-1] <= now - HOUR:
                self._times.popitem(last=False)
            times = self._times.setdefault(key, deque(maxlen=self._most))
            if len(times) == self._most and times[0] > now - HOUR:
                raise Refusal(Code.RATE_LIMITED, self._complaint)
            times.append(now)
            self._times.move_to_end(key)
