"""Places the marks of the pool's charts. Positions are percentages, so a chart fits any width."""

from dataclasses import dataclass

from chessdada.players import bands
from chessdada.web.days import site_date
from chessdada.words import Text, gettext_lazy
from ratings.pool.report import Month, Points

CAUSES = {
    "unequal_k": (
        gettext_lazy("New ratings"),
        gettext_lazy("They move further than the opponent’s does (unequal K)."),
    ),
    "rounding": (
        gettext_lazy("Rounding"),
        gettext_lazy("Each change is rounded to a whole point."),
    ),
    "floor": (
        gettext_lazy("The floor"),
        gettext_lazy(
            "No rating goes below %(floor)s, but the winner still gains.", floor=bands.FLOOR
        ),
    ),
    "openings": (
        gettext_lazy("Opening ratings"),
        gettext_lazy("Some players started above or below %(start)s.", start=bands.START),
    ),
    "corrections": (
        gettext_lazy("Corrections"),
        gettext_lazy("Admins adjusted ratings, voided games or gave refunds."),
    ),
}
RATING_STEP = 50


@dataclass(frozen=True)
class CauseBar:
    """A bar that runs left or right from the middle."""

    label: Text
    about: Text
    points: int
    left: float
    width: float


@dataclass(frozen=True)
class MedianLine:
    """The months' medians, with the ratings at the top, the middle and the bottom of the chart."""

    points: list[tuple[float, float]]
    ticks: tuple[int, int, int]
    last: Month


@dataclass(frozen=True)
class BandShare:
    band: bands.Band
    players: int
    left: float
    width: float


def cause_bars(points: Points) -> list[CauseBar]:
    causes = vars(points.by_cause)
    longest = max(1, *map(abs, causes.values()))
    widths = {name: 50 * abs(value) / longest for name, value in causes.items()}
    return [
        CauseBar(*CAUSES[name], value, 50 - widths[name] * (value < 0), widths[name])
        for name, value in causes.items()
    ]


def median_line(months: list[Month]) -> MedianLine | None:
    """Return the line of the months that are over, or None if there are too few for one."""
    this_month = site_date().replace(day=1)
    months = [month for month in months if month.first_day < this_month]
    if len(months) < 2:
        return None
    medians = [month.median for month in months]
    middle = round((min(medians) + max(medians)) / 2 / RATING_STEP) * RATING_STEP
    reach = (int(max(abs(each - middle) for each in medians)) // RATING_STEP + 1) * RATING_STEP
    numbers = [12 * month.first_day.year + month.first_day.month for month in months]
    points = [
        (
            100 * (number - numbers[0]) / (numbers[-1] - numbers[0]),
            50 - 50 * (median - middle) / reach,
        )
        for number, median in zip(numbers, medians, strict=True)
    ]
    return MedianLine(points, (middle + reach, middle, middle - reach), months[-1])


def band_shares(month: Month) -> list[BandShare]:
    """Return the parts of a month's bar, from the lowest band to the highest."""
    shares, left = [], 0.0
    for band in bands.BANDS:
        players = month.bands[band.name]
        shares.append(BandShare(band, players, left, width := 100 * players / month.active))
        left += width
    return shares
