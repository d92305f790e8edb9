"""A queue in which nobody can crowd out anybody else by adding more."""

from __future__ import annotations

from collections import OrderedDict, deque
from collections.abc import Container, Hashable
from typing import Generic, TypeVar

Item = TypeVar("Item")
Key = tuple[Hashable, ...]


class FairQueue(Generic[Item]):
    """Takes items from each key in rotation, and does so at every level of the key.

    With keys of an address and a caller, addresses take turns, and within an address its callers
    do. Items with the same key come out in the order in which they went in.
    """

    def __init__(self) -> None:
        self._items: deque[Item] = deque()
        self._branches: OrderedDict[Hashable, FairQueue[Item]] = OrderedDict()

    def __bool__(self) -> bool:
        return bool(self._items or self._branches)

    def put(self, key: Key, item: Item) -> None:
        if key:
            self._branches.setdefault(key[0], FairQueue()).put(key[1:], item)
        else:
            self._items.append(item)

    def take(self, skipped: Container[Key] = (), prefix: Key = ()) -> Item | None:
        """Remove and return the next item whose key does not begin with one of `skipped`."""
        if prefix in skipped:
            return None
        if self._items:
            return self._items.popleft()
        for name, branch in self._branches.items():
            if (item := branch.take(skipped, (*prefix, name))) is not None:
                self._branches.move_to_end(name)
                if not branch:
                    del self._branches[name]
                return item
        return None
