"""The list that a club pins to its wall: every member, with their place and their recent change."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.db.models import Case, Q, QuerySet, Sum, TextField, When
from django.db.models.functions import Lower
from django.http import StreamingHttpResponse

from chessdada.files.csv_lines import BYTE_ORDER_MARK, csv_line
from chessdada.players import schemas
from chessdada.players.models import Player
from chessdada.players.names import directory
from chessdada.web.days import EARLIEST, site_date
from chessdada.web.downloads import CSV, download
from chessdada.web.viewer import Viewer
from ratings.models import BY_PLAYER, Entry, Kind
from ratings.rankings import leaderboard
from ratings.rankings.days_of_play import dated_from

DEFAULT_DAYS = 30
# For more players than this, it is quicker to add up everybody's changes than to name them all.
MAX_NAMED = 100
ORDERS = ("rating", "name", "games", "change")
CSV_FIELDS = ("name", "full_name", "rating", "provisional", "band", "games")


@dataclass(frozen=True)
class Row:
    place: int
    player: schemas.Profile
    change: int


def default_since(on: date | None = None) -> date:
    return max(on or site_date(), EARLIEST) - timedelta(days=DEFAULT_DAYS)


def listed(viewer: Viewer, group: str = "") -> QuerySet[Player]:
    """Return the members, or a group's, best first. A bot has no rating to list."""
    members = directory.members(viewer, group).filter(bot=False)
    return members.defer(*schemas.UNSHOWN).order_by("-rating", "id")


def having_played(among: QuerySet[Player]) -> QuerySet[Player]:
    """Keep the players who have a rated game, here or from before they were imported."""
    return among.alias(played=leaderboard.GAMES).filter(played__gt=0)


def in_order(among: QuerySet[Player], order: str, viewer: Viewer, since: date) -> list[int]:
    """Return the ids of `listed` in one of `ORDERS`, with each name as the viewer sees it."""
    if order == "change":
        ids = list(among.values_list("id", flat=True))
        changes = changes_since(since, ids)
        return sorted(ids, key=lambda id: -changes.get(id, 0))
    is_named = viewer.full_name_is_seen() & ~Q(full_name="")
    name = Case(
        When(is_named, "folded_full_name"), default=Lower("username"), output_field=TextField()
    )
    keys: dict[str, list[Any]] = {
        "rating": ["-rating", name],
        "name": [name],
        "games": [leaderboard.GAMES.desc()],
    }
    return list(among.order_by(*keys[order], "-rating", "id").values_list("id", flat=True))


def rows(among: QuerySet[Player], some: Sequence[Player], viewer: Viewer, since: date) -> list[Row]:
    """Return the rows of some of the players of `listed`."""
    changes = changes_since(since, [player.id for player in some])
    return [
        Row(place, schemas.profile(player, viewer), changes.get(player.id, 0))
        for place, player in leaderboard.placed(some, among)
    ]


def changes_since(day: date, players: Sequence[int], before: date | None = None) -> dict[int, int]:
    """Add up these players' changes from a day of play on, without their openings.

    With `before`, the changes of that day and of later ones are left out.
    """
    entries = Entry.objects.filter(dated_from(day)).exclude(kind=Kind.OPENING)
    if before:
        entries = entries.exclude(dated_from(before))
    if len(players) <= MAX_NAMED:
        entries = entries.filter(player__in=players)
    return dict(entries.values_list(BY_PLAYER).annotate(Sum("change")))


def as_csv(found: Sequence[Row]) -> StreamingHttpResponse:
    """Return rows as a download, with the mark by which Excel knows UTF-8."""
    lines = (
        csv_line((row.place, *(getattr(row.player, name) for name in CSV_FIELDS), row.change))
        for row in found
    )
    text = BYTE_ORDER_MARK + csv_line(("place", *CSV_FIELDS, "change")) + "".join(lines)
    return download([text], CSV, "rating-list.csv")
