"""Turns dates into moments in the site's time zone."""

from datetime import date, datetime, time

from django.utils import timezone

# A day outside these could not be turned into UTC.
EARLIEST, LATEST = date(1900, 1, 1), date(9000, 1, 1)


def start_of(day: date) -> datetime:
    """Return the midnight at which a day begins, keeping the day from `EARLIEST` to `LATEST`."""
    day = min(max(day, EARLIEST), LATEST)
    return datetime.combine(day, time(), timezone.get_default_timezone())
