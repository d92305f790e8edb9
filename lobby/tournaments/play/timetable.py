"""Works out when a live round begins, if it has a time of its own or the rounds recur.

Times are milliseconds of the server's clock.
"""

from datetime import UTC, datetime, timedelta

from django.utils import timezone

from lobby.tournaments.models import Tournament

# A recurring round for which too few players came waits this long, and then until next time.
LAPSES_AFTER_MS = 3 * 60 * 60 * 1000
ROUNDS_AHEAD = 12  # that are listed for a tournament with no last round


def needs_a_time(tournament: Tournament, now: int) -> bool:
    """Say whether the next round is not due at any time yet, or its time has lapsed."""
    if not tournament.due_at:
        return True
    recurs = tournament.round > 0 and tournament.days_between_rounds
    return bool(recurs) and tournament.due_at + LAPSES_AFTER_MS < now


def next_start(tournament: Tournament, now: int) -> int:
    """Return when the next round is due, given that the round before it is over."""
    if not tournament.round:
        return now
    after_break = now + tournament.break_seconds * 1000
    own_time: int | None = tournament.round_times.get(str(tournament.round + 1))
    days = tournament.days_between_rounds
    if own_time and (not days or now <= own_time + LAPSES_AFTER_MS):
        return max(own_time, after_break)
    if not days:
        return after_break
    start = _days_later(_latest_fixed_time(tournament), days)
    while start.timestamp() * 1000 < after_break:
        start += timedelta(days)
    return round(start.timestamp() * 1000)


def coming_starts(tournament: Tournament) -> dict[int, datetime]:
    """Return the times of the rounds that are yet to be paired, as far as they are known."""
    known, days = own_times(tournament), tournament.days_between_rounds
    known |= {1: tournament.starts_at} if tournament.starts_at else {}
    if tournament.next_round_at:
        known[tournament.round + 1] = tournament.next_round_at
    elif days and tournament.round:
        now = round(timezone.now().timestamp() * 1000)
        known[tournament.round + 1] = as_datetime(next_start(tournament, now))
    last = tournament.rounds or max([tournament.round + ROUNDS_AHEAD, *known])
    found: dict[int, datetime] = {}
    for number in () if tournament.is_finished else range(tournament.round + 1, last + 1):
        if number in known:
            found[number] = known[number]
        elif days and number - 1 in found:
            found[number] = _days_later(found[number - 1], days)
    return found


def own_times(tournament: Tournament) -> dict[int, datetime]:
    """Return the times that the organiser gave to rounds, in the order of the rounds."""
    given = sorted((int(number), time) for number, time in tournament.round_times.items())
    return {number: as_datetime(time) for number, time in given}


def as_datetime(time: int) -> datetime:
    return datetime.fromtimestamp(time / 1000, UTC)


def _days_later(time: datetime | None, days: int) -> datetime:
    """Add days in the site's time zone, which keeps the time of day when the clocks change."""
    return timezone.localtime(time, timezone.get_default_timezone()) + timedelta(days)


def _latest_fixed_time(tournament: Tournament) -> datetime | None:
    """Return the time from which the rounds recur. Moving one round moves those after it."""
    given = [
        time for number, time in own_times(tournament).items() if number <= tournament.round + 1
    ]
    return given[-1] if given else tournament.starts_at or tournament.started_at
