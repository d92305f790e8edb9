"""Turns the pool's stored sums into the figures that its route and its page give."""

import calendar
import math
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from datetime import date
from itertools import accumulate

import msgspec
from django.db.models import Q

from chessdada.players import bands
from chessdada.web.days import EARLIEST, site_date
from chessdada.web.viewer import Viewer
from ratings.models import PoolPeriod, PoolPlayer
from ratings.pool import people, summing
from ratings.pool.totals import BANDS, Predictions, Totals

DEVIATIONS = 1.96  # Chance stays within these 19 times in 20.
PLACES = 10  # Further digits would depend on the order in which the games were added.


@dataclass(frozen=True)
class Calibration:
    """The games in which White's expected score was in one band. Scores are means, from 0 to 1."""

    band_from: float
    band_to: float
    games: int
    expected: float
    scored: float
    low: float  # If the ratings are right, `scored` is from `low` to `high` 19 times in 20.
    high: float

    @property
    def is_within_chance(self) -> bool:
        return self.low <= self.scored <= self.high


@dataclass(frozen=True)
class Causes:
    """Why the changes do not add up to zero, in whole points."""

    unequal_k: int
    rounding: int
    floor: int
    openings: int
    corrections: int


@dataclass(frozen=True)
class Points:
    total: int
    by_cause: Causes

    @property
    def moved(self) -> int:
        """What games and corrections have added. An opening rating only sets a level."""
        return self.total - self.by_cause.openings


@dataclass(frozen=True)
class Month:
    """Those who played a rated game in a month, by their ratings at its end."""

    month: str  # such as 2025-03
    active: int
    median: float
    bands: dict[bands.BandName, int]

    @property
    def first_day(self) -> date:
        return date.fromisoformat(f"{self.month}-01")


@dataclass(frozen=True)
class Pool:
    since: date | None
    games: int
    players: int
    brier: float | None
    calibration: list[Calibration]
    points: Points
    months: list[Month]
    left_behind: people.LeftBehind
    isolated_groups: list[people.IsolatedGroup]


def pool(viewer: Viewer, since: date | None = None) -> Pool:
    """Return the figures from a day of play on, or for the whole ledger."""
    summing.catch_up()
    start = since or EARLIEST
    total, months = _totals_from(start)
    played = {band: sums for band, sums in sorted(total.bands.items()) if sums.games}
    games = sum(sums.games for sums in played.values())
    errors = sum(sums.squared_error for sums in played.values())
    return Pool(
        since=since,
        games=games,
        players=PoolPlayer.objects.filter(last_played__gte=start).count(),
        brier=round(errors / games, PLACES) if games else None,
        calibration=[_calibration(band, sums) for band, sums in played.items()],
        points=_points(total),
        months=months if start <= site_date() else [],
        left_behind=people.left_behind(start),
        isolated_groups=people.isolated_groups(viewer, start),
    )


def _totals_from(start: date) -> tuple[Totals, list[Month]]:
    """Add up the rest of a day's month and the later months, and describe each whole month."""
    first = start.replace(day=1)
    rest_of_month = Q(is_month=False, first_day__range=(start, _last_day_of_month(start)))
    rows = PoolPeriod.objects.filter(Q(is_month=True, first_day__gte=first) | rest_of_month)
    total, months = Totals(), []
    for is_month, day, text in rows.order_by("first_day").values_list(
        "is_month", "first_day", "totals"
    ):
        totals = msgspec.json.decode(text, type=Totals)
        if totals.ratings:
            months.append(_month(day, totals.ratings))
            totals.ratings = {}
        if not (is_month and day == first):
            total.include(totals)
    return total, months


def _last_day_of_month(day: date) -> date:
    return day.replace(day=calendar.monthrange(day.year, day.month)[1])


def _calibration(band: int, sums: Predictions) -> Calibration:
    expected = sums.expected / sums.games
    margin = DEVIATIONS * math.sqrt(max(0, sums.variance)) / sums.games
    scores = (expected, sums.scored / sums.games, expected - margin, expected + margin)
    shown = (round(min(1.0, max(0.0, score)), PLACES) for score in scores)
    return Calibration(band / BANDS, (band + 1) / BANDS, sums.games, *shown)


def _points(total: Totals) -> Points:
    """Split the points by cause. Before rounding, two equal Ks would cancel exactly."""
    unequal_k = round(total.exact)
    rounding = total.rounded - unequal_k
    causes = Causes(unequal_k, rounding, total.floor, total.openings, total.corrections)
    return Points(sum(vars(causes).values()), causes)


def _month(first_day: date, players: dict[int, int]) -> Month:
    """Describe a month, given how many players ended it on each rating."""
    ratings = sorted(players)
    below = [0, *accumulate(map(players.__getitem__, ratings))]
    active = below[-1]
    middle = [ratings[bisect_right(below, at) - 1] for at in ((active - 1) // 2, active // 2)]
    edges = [*(below[bisect_left(ratings, band.lowest)] for band in bands.BANDS), active]
    counts = {band.name: edges[at + 1] - edges[at] for at, band in enumerate(bands.BANDS)}
    return Month(first_day.isoformat()[:7], active, sum(middle) / 2, counts)
