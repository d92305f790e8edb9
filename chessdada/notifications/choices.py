"""Reads and stores which notifications a player wants by push and by email, and when not."""

from collections.abc import Collection
from datetime import datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings

from chessdada.notifications.kinds import CATEGORY_OF, Category
from chessdada.notifications.models import Choices
from chessdada.players.models import Audience, Club
from chessdada.web import time_zones


def of(players: Collection[int]) -> dict[int, Choices]:
    """Return each player's choices, with the defaults for whatever they have not chosen."""
    stored = Choices.objects.in_bulk(players)
    found = {player: stored.get(player) or Choices(player_id=player) for player in players}
    if unchosen := [each for each in found.values() if each.has_quiet_hours is None]:
        is_a_school = Club.current().audience == Audience.SCHOOL
        for each in unchosen:
            each.has_quiet_hours = is_a_school
    return found


def store(player: int, time_zone: str = "", **fields: Any) -> None:
    """Store some of a player's choices. A time zone that is not known is left out."""
    if time_zone in time_zones.known():
        fields["time_zone"] = time_zone
    Choices.objects.update_or_create(player_id=player, defaults=fields)


def wants_push(choices: Choices, kind: str) -> bool:
    return kind in CATEGORY_OF and choices.push.get(CATEGORY_OF[kind].key, True)


def wants_email(choices: Choices, category: Category) -> bool:
    return category.has_email and choices.email.get(category.key, not category.email_subject)


def quiet_until(choices: Choices, kind: str, now: int) -> int | None:
    """Return when a player's quiet hours end, if they now hold back a notification of this kind."""
    if not choices.has_quiet_hours or CATEGORY_OF[kind].is_awaited:
        return None
    here = datetime.fromtimestamp(now / 1000, ZoneInfo(choices.time_zone or settings.TIME_ZONE))
    end = _next(choices.quiet_until, here)
    return round(end.timestamp() * 1000) if end < _next(choices.quiet_from, here) else None


def _next(time_of_day: time, after: datetime) -> datetime:
    today = datetime.combine(after.date(), time_of_day, after.tzinfo)
    return today if today > after else today + timedelta(days=1)
