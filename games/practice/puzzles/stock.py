"""Stores puzzles, and picks the next one for a player."""

import random
from collections.abc import Collection
from datetime import date

from django.db import transaction
from django.db.models import Q

from games.practice.models import Puzzle, Theme

RATING_SPREAD = 100
DAILY_RATINGS = (800, 1400)


def add(found: list[Puzzle]) -> int:
    """Store the puzzles that are new, and return how many there were.

    Live games' moves wait for the write, so keep the list short.
    """
    new = {each.key: each for each in found}
    for key in Puzzle.objects.filter(key__in=list(new)).values_list("key", flat=True):
        del new[key]
    rows = list(new.values())
    themes = [Theme(name) for name in sorted({name for row in rows for name in row.themes.split()})]
    if rows:
        with transaction.atomic():
            Theme.objects.bulk_create(themes, ignore_conflicts=True)
            Puzzle.objects.bulk_create(rows, ignore_conflicts=True)
    return len(rows)


def pick(level: int, theme: str, seen: list[int]) -> Puzzle | None:
    """Pick a puzzle rated near `level`, or return None if none has the theme.

    `seen` holds puzzle ids, oldest first. One of them is repeated only if no other is left, and
    then the older half is preferred.
    """
    if theme and not Theme.objects.filter(name=theme).exists():
        return None
    chance = random.Random()
    for avoided in (seen, seen[(len(seen) + 1) // 2 :], []):
        rating = level + chance.randint(-RATING_SPREAD, RATING_SPREAD)
        if found := _nearest(rating, theme, avoided, chance):
            return found
    return None


def of_the_day(day: date) -> Puzzle | None:
    """Return the same puzzle all day, of a level that most of a club can solve."""
    chance = random.Random(day.toordinal())
    return _nearest(chance.randint(*DAILY_RATINGS), "", [], chance)


def _nearest(
    rating: int, theme: str, avoided: Collection[int], chance: random.Random
) -> Puzzle | None:
    """Return the puzzle whose rating is nearest to `rating`, choosing by `chance` among equals."""
    puzzles = Puzzle.objects.exclude(id__in=avoided)
    if theme:
        puzzles = puzzles.filter(themes__contains=f" {theme} ")
    # Keys are evenly spread, so a random one is a random place among puzzles of one rating.
    key = chance.randrange(-(2**63), 2**63)
    above = puzzles.filter(Q(rating__gt=rating) | Q(key__gte=key), rating__gte=rating)
    below = puzzles.filter(Q(rating__lt=rating) | Q(key__lt=key), rating__lte=rating)
    found = [*above.order_by("rating", "key")[:1], *below.order_by("-rating", "-key")[:1]]
    return min(found, key=lambda puzzle: abs(puzzle.rating - rating), default=None)
