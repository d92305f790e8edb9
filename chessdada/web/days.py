"""Turns dates into moments in the site's time zone, and lengths of time into words."""

from datetime import date, datetime, time, timedelta

from django.db.models.functions import TruncDate
from django.utils import timezone
from django.utils.timesince import timeuntil

# A day outside these could not be turned into UTC.
EARLIEST, LATEST = date(1900, 1, 1), date(9000, 1, 1)


def site_date(moment: datetime | None = None) -> date:
    """Return the day of a moment, or today, in the site's time zone and not the viewer's."""
    return (moment or timezone.now()).astimezone(timezone.get_default_timezone()).date()


def site_date_of(column: str) -> TruncDate:
    """Return `site_date` as a query's expression."""
    return TruncDate(column, tzinfo=timezone.get_default_timezone())


def start_of(day: date) -> datetime:
    """Return the midnight at which a day begins, keeping the day from `EARLIEST` to `LATEST`."""
    day = min(max(day, EARLIEST), LATEST)
    return datetime.combine(day, time(), timezone.get_default_timezone())


def time_in_words(milliseconds: int) -> str:
    """Return a time that is left, such as `2 days 5 hours`. A minute that has begun counts."""
    now = timezone.now()
    words = timeuntil(now + timedelta(milliseconds=milliseconds + 59_999), now)
    return " ".join(words.replace(",", "").split())
