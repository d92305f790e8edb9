"""The list that a club pins to its wall: every member, with their place and their recent change."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Q, QuerySet, Sum
from django.http import StreamingHttpResponse
from django.utils import timezone

from chessdada.files.csv_lines import BYTE_ORDER_MARK, csv_line
from chessdada.players import directory, schemas
from chessdada.players.models import Player
from chessdada.web.days import start_of
from chessdada.web.downloads import CSV, download
from chessdada.web.viewer import Viewer
from ratings import leaderboard
from ratings.models import Entry, Kind

DEFAULT_DAYS = 30
# For more players than this, it is quicker to add up everybody's changes than to name them all.
MAX_NAMED = 500
CSV_FIELDS = ("name", "full_name", "rating", "provisional", "band", "games")


@dataclass(frozen=True)
class Row:
    place: int
    player: schemas.Profile
    change: int


def default_since() -> date:
    return timezone.localdate() - timedelta(days=DEFAULT_DAYS)


def listed(viewer: Viewer, group: str = "") -> QuerySet[Player]:
    """Return the members, or a group's, best first. A bot has no rating to list."""
    members = directory.members(viewer, group).filter(bot=False)
    return members.defer(*schemas.UNSHOWN).order_by("-rating", "id")


def rows(among: QuerySet[Player], run: Sequence[Player], viewer: Viewer, since: date) -> list[Row]:
    """Return the rows of a consecutive slice of `listed`."""
    changes = changes_since(since, [player.id for player in run])
    return [
        Row(place, schemas.profile(player, viewer), changes.get(player.id, 0))
        for place, player in leaderboard.placed(run, among)
    ]


def changes_since(day: date, players: Sequence[int]) -> dict[int, int]:
    """Add up these players' changes from a day on, without their openings.

    Whatever a game gave or took, and any void or refund of it, goes by the day it was played.
    """
    start = start_of(day)
    dated = (
        Q(game=None)
        | Q(game__played_on__gte=day)
        | Q(game__played_on=None, game__ended_at__gte=start)
    )
    # No entry is written before its game is played, so the first condition only saves work.
    entries = Entry.objects.filter(dated, at__gte=start).exclude(kind=Kind.OPENING)
    if len(players) <= MAX_NAMED:
        entries = entries.filter(player__in=players)
    return dict(entries.values_list("player").annotate(Sum("change")))


def as_csv(found: Sequence[Row]) -> StreamingHttpResponse:
    """Return rows as a download, with the mark by which Excel knows UTF-8."""
    lines = (
        csv_line((row.place, *(getattr(row.player, name) for name in CSV_FIELDS), row.change))
        for row in found
    )
    text = BYTE_ORDER_MARK + csv_line(("place", *CSV_FIELDS, "change")) + "".join(lines)
    return download([text], CSV, "rating-list.csv")
