"""Finds the hours of the week in which a site's live games are usually played."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta, tzinfo
from functools import lru_cache
from typing import NamedTuple, cast

from django.core.cache import cache
from django.utils import timezone

from chessdada.web.viewer import Viewer
from chessdada.words import and_list, gettext, gettext_lazy
from games.models import Game, GameKind

WEEKS = 8
MIN_WEEKS = 3  # An hour is usual only if it had games in this many different weeks.
MAX_GAMES, MAX_SPELLS = 5000, 3
KEPT_SECONDS = 60 * 60
EVERY_WEEK_ON = (
    gettext_lazy("Mondays"),
    gettext_lazy("Tuesdays"),
    gettext_lazy("Wednesdays"),
    gettext_lazy("Thursdays"),
    gettext_lazy("Fridays"),
    gettext_lazy("Saturdays"),
    gettext_lazy("Sundays"),
)

Hour = tuple[int, int]  # the day of the week from 0 for Monday, and the hour of the day
Tally = Counter[tuple[Hour, int]]  # the games in each hour of each week


class Spell(NamedTuple):
    """Hours in a row that are busy on some days of the week."""

    days: list[int]
    start: int
    end: int

    def __str__(self) -> str:
        start, end = f"{self.start}:00", f"{self.end}:00"
        if len(self.days) == 7:
            return gettext("every day from %(start)s to %(end)s", start=start, end=end)
        if self.days == [0, 1, 2, 3, 4]:
            return gettext("on weekdays from %(start)s to %(end)s", start=start, end=end)
        days = and_list(EVERY_WEEK_ON[day] for day in self.days)
        return gettext("on %(days)s from %(start)s to %(end)s", days=days, start=start, end=end)


def seen_by(viewer: Viewer) -> list[Spell]:
    """Return the usual hours of the games that a viewer may see, as of up to an hour ago."""
    read_at = cast(datetime, cache.get_or_set("usual-hours-read-at", timezone.now, KEPT_SECONDS))
    groups = tuple(filter(viewer.sees_group, _starts(read_at)))
    return _spells_of(groups, timezone.get_current_timezone(), read_at)


def tally(starts: Iterable[datetime]) -> Tally:
    return Counter(((each.weekday(), each.hour), each.isocalendar().week) for each in starts)


def spells(games: Tally) -> list[Spell]:
    """Return the busiest few spells. A busy hour has at least half the games of the busiest."""
    weeks, totals = Counter(hour for hour, _ in games), Counter[Hour]()
    for (hour, _), count in games.items():
        totals[hour] += count if weeks[hour] >= MIN_WEEKS else 0
    enough = max(1, max(totals.values(), default=0) / 2)
    days, sizes = defaultdict(list), Counter[tuple[int, int]]()
    for day in range(7):
        for start, end in _runs([hour for hour in range(24) if totals[day, hour] >= enough]):
            days[start, end].append(day)
            sizes[start, end] += sum(totals[day, hour] for hour in range(start, end))
    return sorted(Spell(days[span], *span) for span, _ in sizes.most_common(MAX_SPELLS))


def _runs(hours: list[int]) -> Iterable[tuple[int, int]]:
    """Return the start and the end of each run of hours in a row."""
    starts = (hour for hour in hours if hour - 1 not in hours)
    return zip(starts, (hour + 1 for hour in hours if hour + 1 not in hours), strict=True)


@lru_cache(maxsize=256)
def _spells_of(groups: tuple[int | None, ...], zone: tzinfo, read_at: datetime) -> list[Spell]:
    return spells(
        tally(start.astimezone(zone) for each in groups for start in _starts(read_at)[each])
    )


@lru_cache(maxsize=1)
def _starts(until: datetime) -> dict[int | None, list[datetime]]:
    """Return when the latest live games started, by their group."""
    latest = Game.objects.newest_first().values_list("group", "started_at", "kind")
    starts: dict[int | None, list[datetime]] = defaultdict(list)
    for group, start, kind in latest[:MAX_GAMES]:
        if kind == GameKind.LIVE and start > until - timedelta(weeks=WEEKS):
            starts[group].append(start)
    return dict(starts)
