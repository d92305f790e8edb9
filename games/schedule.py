"""Keeps, for each game in progress, a time before which nothing can end it.

So overdue games are found by an index, and no process has to hold a game that it does not serve.
No move can bring that time forward, so a live game's moves do not write it. When the time comes and
the game is still going on, the sweep sets a later one.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet

from chessdada.live.models import Outage
from chessdada.live.process.heartbeat import Moment
from games import rules
from games.models import Schedule
from games.queries import ScheduleRow, reschedule
from games.rules import events
from games.rules.terms import Color

# The events after which a game can end sooner than it could before.
_HASTENING = (events.CountdownStarted, events.Paused, events.Resumed, events.TakenBack)


def entry(game: str, state: rules.State, now: int) -> ScheduleRow:
    """Work out the earliest time at which a game can end, whatever moves are made."""
    times = [rules.next_deadline(state)]
    if not state.pause:  # A clock that stands still could be started this instant.
        times += [now + state.side(color).left for color in Color if color is not state.running]
    look_at = min((time for time in times if time is not None), default=now)
    grace = state.terms.grace if state.terms.attended else None
    return ScheduleRow(look_at, state.seq, state.outage, grace, game)


def entry_after(game: str, steps: Sequence[rules.Step]) -> ScheduleRow | None:
    """Return the entry that must be stored with these steps, if they need one."""
    if any(isinstance(event, _HASTENING) for event, _ in steps):
        return entry(game, steps[-1].state, steps[-1].state.at)
    return None


@transaction.atomic(savepoint=False)
def update(entries: Iterable[ScheduleRow]) -> None:
    """Store entries, except where one has been stored for a later state of the game."""
    for each in sorted(entries, key=lambda each: each.game):  # One order avoids deadlocks.
        reschedule(each)


def due(now: int) -> list[tuple[str, int]]:
    """Return the games that need looking at, with their times, longest overdue first."""
    overdue = Schedule.objects.filter(look_at__lte=now).order_by("look_at")
    return list(overdue.values_list("game", "look_at"))


def allow_for_outage(id: int) -> None:
    """Reschedule the live games that have yet to learn of an outage.

    It pauses them, so the first thing that can end one is the grace that runs from its end. A daily
    game can only end later than before, so it learns of the outage when it is next looked at.
    """
    for end in Outage.objects.filter(id=id).values_list("end", flat=True):
        Schedule.objects.filter(outage__lt=id, grace__isnull=False).update(look_at=F("grace") + end)


def shift_times(by: int, **_: object) -> None:
    """Move the daily games' times back with the clock. This receives `clock_set_back`."""
    Schedule.objects.filter(grace=None).update(look_at=F("look_at") - by)


def look_now(games: "QuerySet[Any, Any]", moment: Moment) -> None:
    """Have the sweep look at some games at once, unless an outage has paused them anyway."""
    Schedule.objects.filter(game__in=games, outage=moment.outage).update(look_at=moment.now)
