"""Adds new ledger entries to the pool's stored sums, so that no page reads the whole ledger.

The ledger is only ever added to, so each entry is summed once, some seconds after it is written.
The sums hold nothing that the ledger does not, and are made again if `PoolProgress` is emptied.
"""

import threading
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple

import msgspec
from django.conf import settings
from django.db import transaction
from django.db.models import Q

from chessdada.db import pacing
from chessdada.live.process.serving import Process, Service
from games.models import Game
from ratings.models import Entry, PoolPeriod, PoolPlayer, PoolProgress
from ratings.pool.totals import Career, Change, Totals

ENTRIES_AT_ONCE = 5000
ENTRIES_BESIDE_GAMES = 250  # A move may wait for their sums to be written.
INTERVAL_MS = 5000
GAP_SECONDS, MAX_GAPS = 3600, 500

_catching_up = threading.Lock()


class Gap(NamedTuple):
    """The ids between two entries. On PostgreSQL, a slower transaction may yet commit them."""

    after: int
    before: int
    noticed_at: int


@dataclass(frozen=True)
class Update:
    """The rows that some more entries change."""

    progress: PoolProgress
    periods: list[PoolPeriod]
    players: list[PoolPlayer]
    starts_afresh: bool
    is_last: bool


class PoolSummer(Service):
    """Keeps the sums close behind the ledger, so that a page has little left to add."""

    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self._summed_at = 0

    async def every_second(self) -> None:
        database, now = self.process.database, self.process.clock.now()
        if abs(now - self._summed_at) < INTERVAL_MS:
            return
        self._summed_at = now
        while not _catching_up.locked() and (update := await database.read_long(prepare)):
            await database.write(store, update)
            if update.is_last:
                break


def catch_up() -> None:
    """Sum every entry that has been written so far."""
    with _catching_up:
        while update := prepare():
            if store(update) and update.is_last:
                break
            time.sleep(pacing.LONGEST_REST)


def prepare() -> Update | None:
    """Work out the sums with the next entries in them, or return None if there are no more."""
    progress = PoolProgress.objects.first() or PoolProgress(id=1)
    if starts_afresh := progress.time_zone != settings.TIME_ZONE:
        progress = PoolProgress(id=1, version=progress.version, time_zone=settings.TIME_ZONE)
    most = ENTRIES_BESIDE_GAMES if Game.objects.live().exists() else ENTRIES_AT_ONCE
    changes = _read_on(progress, most)
    if not changes:
        return None
    periods, players = _summed(changes, starts_afresh=starts_afresh)
    return Update(progress, periods, players, starts_afresh, len(changes) < most)


@transaction.atomic
def store(update: Update) -> bool:
    """Write an update, or return False if another has been written since it was prepared."""
    progress = update.progress
    PoolProgress.objects.get_or_create(id=1)
    if not PoolProgress.objects.filter(version=progress.version).update(
        version=progress.version + 1,
        last_entry=progress.last_entry,
        gaps=progress.gaps,
        time_zone=progress.time_zone,
    ):
        return False
    if update.starts_afresh:
        PoolPeriod.objects.all().delete()
        PoolPlayer.objects.all().delete()
    PoolPeriod.objects.bulk_create(
        update.periods,
        update_conflicts=True,
        unique_fields=["is_month", "first_day"],
        update_fields=["totals"],
    )
    PoolPlayer.objects.bulk_create(
        update.players,
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=["career", "games", "gained", "last_played"],
    )
    return True


def _read_on(progress: PoolProgress, most: int) -> list[Change]:
    """Return the next entries that have not been summed, and move `progress` past them."""
    rows, now = Entry.objects.values_list(*Change._fields), int(time.time())
    found = list(rows.filter(id__gt=progress.last_entry).order_by("id")[:most])
    gaps = [Gap(*gap) for gap in progress.gaps]
    within = [Q(id__gt=gap.after, id__lt=gap.before) for gap in gaps]
    late = list(rows.filter(reduce(or_, within))) if gaps else []
    if found:
        gaps.append(Gap(progress.last_entry, found[-1][0] + 1, now))
        progress.last_entry = found[-1][0]
    changes = sorted(Change(*row) for row in late + found)
    awaited = (gap for gap in gaps if now - gap.noticed_at < GAP_SECONDS)
    progress.gaps = _still_open(awaited, [change.id for change in changes])[-MAX_GAPS:]
    return changes


def _still_open(gaps: Iterable[Gap], ids: Sequence[int]) -> list[Gap]:
    """Return the parts of some gaps that none of these sorted ids has filled."""
    return [
        Gap(after, before, gap.noticed_at)
        for gap in gaps
        for after, before in pairwise(
            [gap.after, *(id for id in ids if gap.after < id < gap.before), gap.before]
        )
        if before - after > 1
    ]


def _summed(
    changes: list[Change], *, starts_afresh: bool
) -> tuple[list[PoolPeriod], list[PoolPlayer]]:
    """Add entries to the stored sums that they affect, and return those rows unsaved."""
    careers = {change.player: Career() for change in changes}
    if not starts_afresh:
        stored = PoolPlayer.objects.filter(player__in=careers).values_list("player", "career")
        careers |= {player: msgspec.json.decode(text, type=Career) for player, text in stored}
    were = {player: career.ratings() for player, career in careers.items()}
    added: dict[tuple[bool, date], Totals] = defaultdict(Totals)
    for change in changes:
        careers[change.player].add(change, day := change.day)
        added[False, day].add(change)
    for (_, day), totals in list(added.items()):
        added[True, day.replace(day=1)].include(totals)
    # A game that is entered late also moves its players' ratings in every month since.
    for player, career in careers.items():
        for month, rating in were[player] ^ career.ratings():
            step = -1 if (month, rating) in were[player] else 1
            added[True, date.fromordinal(month)].count_rating(rating, step)
    if not starts_afresh:
        for row in PoolPeriod.objects.filter(first_day__in={day for _, day in added}):
            if row.pk in added:
                added[row.pk].include(msgspec.json.decode(row.totals, type=Totals))
    periods = [
        PoolPeriod(is_month=is_month, first_day=day, totals=_as_text(totals))
        for (is_month, day), totals in added.items()
    ]
    return periods, [_player_row(player, career) for player, career in careers.items()]


def _player_row(player: int, career: Career) -> PoolPlayer:
    return PoolPlayer(
        player_id=player,
        career=_as_text(career),
        games=career.games,
        gained=career.gained,
        last_played=career.last_played,
    )


def _as_text(sums: Totals | Career) -> str:
    return msgspec.json.encode(sums).decode()
