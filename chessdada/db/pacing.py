"""Splits a long import into short transactions, so that games play on beside it.

SQLite has one write lock and keeps no queue for it. A move that finds it taken sleeps and tries
again, each time for about as long as it has waited so far, and never for over a tenth of a second.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from django.db import transaction

Item = TypeVar("Item")

MAX_ALL_OR_NOTHING = 300
ROWS_AT_ONCE = 100
ROWS_BESIDE_GAMES = 5
SHORTEST_REST, LONGEST_REST = 0.003, 0.11  # in seconds


def parts(rows: Sequence[Item], is_anyone_playing: Callable[[], bool]) -> Iterator[Sequence[Item]]:
    """Yield the rows for each transaction: all of a short list, and a few while anyone plays."""
    done = 0
    while done < len(rows):
        if len(rows) <= MAX_ALL_OR_NOTHING:
            size = len(rows)
        else:
            size = ROWS_BESIDE_GAMES if is_anyone_playing() else ROWS_AT_ONCE
        yield rows[done : done + size]
        done += size


def is_worth_telling(done: int, just_done: int, total: int) -> bool:
    """Say whether to show an import's progress, after a part of `just_done` rows."""
    return done == total or done % ROWS_AT_ONCE < just_done


class Pace:
    """Leaves the database free, between a job's transactions, for as long as the last one took."""

    def __init__(self) -> None:
        self._free_until = 0.0

    @contextmanager
    def transaction(self) -> Iterator[None]:
        time.sleep(max(0, self._free_until - time.monotonic()))
        began = time.monotonic()
        with transaction.atomic():
            yield
        ended = time.monotonic()
        self._free_until = ended + min(LONGEST_REST, SHORTEST_REST + ended - began)
