"""Remembers the states of a few games that this process does not hold, to save replaying them."""

import threading
from collections import OrderedDict
from functools import reduce

from games import log, rules

MAX_REMEMBERED = 200


class RecentStates:
    """Any thread may use this."""

    def __init__(self) -> None:
        self._states: OrderedDict[str, rules.State] = OrderedDict()  # the latest used last
        self._lock = threading.Lock()

    def read(self, id: str, known: rules.State | None = None) -> rules.State:
        """Return a game's stored state, reading only the events after the latest known one."""
        with self._lock:
            known = known or self._states.get(id)
        if known is None:
            return log.state_of(id)
        return reduce(rules.apply, log.read(id, after=known.seq), known)

    def remember(self, id: str, state: rules.State) -> None:
        with self._lock:
            self._states.pop(id, None)
            if not state.ending:
                self._states[id] = state
            if len(self._states) > MAX_REMEMBERED:
                self._states.popitem(last=False)
