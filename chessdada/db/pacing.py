"""Splits a long import into short transactions, so that games play on beside it."""

import time
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")

MAX_ALL_OR_NOTHING = 300
# SQLite keeps no queue for its write lock. A waiting move tries again at most this much later.
SECONDS_BETWEEN_TRANSACTIONS = 0.11


def transactions(rows: Sequence[Item], size: int) -> Iterator[Sequence[Item]]:
    """Yield the rows for each transaction: all of a short list, or else `size` at a time."""
    if len(rows) <= MAX_ALL_OR_NOTHING:
        size = MAX_ALL_OR_NOTHING
    for start in range(0, len(rows), size):
        yield rows[start : start + size]


def with_rests(steps: Iterable[Item]) -> Iterator[Item]:
    """Yield the steps of an import, leaving the database to others for a moment after each."""
    for step in steps:
        yield step
        time.sleep(SECONDS_BETWEEN_TRANSACTIONS)
