"""Dates ledger entries by the day of play, which can be long before they were written.

Whatever a game gave or took, and any void or refund of it, belongs to the day on which the game
ended or was played on a real board. Any other entry belongs to the day on which it was written.
"""

from datetime import date, datetime

from django.db.models import Exists, OuterRef, Q

from chessdada.web.days import site_date, start_of
from games.models import Game
from ratings.models import PLAYED_HERE


def played_from(day: date) -> Q:
    """Return the condition that a game belongs to a day or to a later one."""
    return Q(played_on__gte=day) | Q(played_on=None, ended_at__gte=start_of(day))


def dated_from(day: date) -> Q:
    """Return the condition that an entry belongs to a day or to a later one."""
    its_game = Game.objects.filter(played_from(day), id=OuterRef("game"))
    # A game that is played here has its entries written as it ends, so most need no look-up.
    dated = PLAYED_HERE | Q(game=None) | Q(Exists(its_game))
    # No entry is written before its game is played, so the first condition only saves work.
    return Q(at__gte=start_of(day)) & dated


def day_of(played_on: date | None, ended_at: datetime | None, at: datetime) -> date:
    """Return an entry's day, given its game's `played_on` and `ended_at` and its own time."""
    return played_on or site_date(ended_at or at)
