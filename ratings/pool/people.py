"""Finds the points that people have left behind, and the groups that keep to themselves."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta

import msgspec
from django.db.models import Count, Q, Sum

from chessdada.players.groups import groups
from chessdada.players.models import Membership
from chessdada.web.days import site_date
from chessdada.web.viewer import Viewer
from ratings.models import PoolPlayer
from ratings.rankings.leaderboard import ACTIVE_DAYS

# A group is isolated if less than this share of its members' latest games were against others.
SELDOM = 0.1
# To be judged, a group needs this many results, and so does the rest of the site.
MIN_RESULTS = 40


@dataclass(frozen=True)
class Left:
    """Some players, and the points that they lost to the others. It is negative if they won."""

    players: int
    points: int


@dataclass(frozen=True)
class LeftBehind:
    guests: Left
    departed: Left


@dataclass(frozen=True)
class IsolatedGroup:
    slug: str
    name: str
    players: int
    results: int  # A game between two members gives two.
    against_others: int


class _Recent(msgspec.Struct):
    """The part of a `Career` that is needed here. Decoding skips the rest."""

    recent: list[tuple[int, int]]


def left_behind(since: date) -> LeftBehind:
    """Add up all that was lost by the guests and departed players who last played from a day on.

    A player has departed if their account is closed, or if they have stopped playing.
    """
    guest = Q(player__guest=True)
    stopped = Q(last_played__lt=site_date() - timedelta(days=ACTIVE_DAYS))
    closed = Q(player__is_active=False, player__suspended_until=None)
    departed = ~guest & (stopped | closed | Q(player__shut_out=True))
    sums = PoolPlayer.objects.filter(last_played__gte=since).aggregate(
        guests=Count("player", filter=guest),
        by_guests=Sum("gained", filter=guest, default=0),
        departed=Count("player", filter=departed),
        by_departed=Sum("gained", filter=departed, default=0),
    )
    return LeftBehind(
        Left(sums["guests"], -sums["by_guests"]), Left(sums["departed"], -sums["by_departed"])
    )


def isolated_groups(viewer: Viewer, since: date) -> list[IsolatedGroup]:
    """Return the groups that the viewer sees whose members seldom play anyone else.

    It goes by today's members, and by each one's latest games from a day on, since a rating owes
    little to older games.
    """
    members: dict[int, set[int]] = defaultdict(set)
    seen = Membership.objects.filter(viewer.group_is_seen())
    for group, player in seen.values_list("group", "player"):
        members[group].add(player)
    active = PoolPlayer.objects.filter(last_played__gte=since)
    everyones_games = active.aggregate(games=Sum("games", default=0))["games"]
    first, decode = since.toordinal(), msgspec.json.Decoder(_Recent).decode
    games, opponents = {}, {}
    in_groups = active.filter(player__in=seen.values("player"))
    for player, count, career in in_groups.values_list("player", "games", "career"):
        games[player] = count
        opponents[player] = [opponent for day, opponent in decode(career).recent if day >= first]
    found = []
    for id, slug, name in groups.seen_by(viewer).values_list("id", "slug", "name"):
        playing = members[id] & opponents.keys()
        met = [opponent for player in playing for opponent in opponents[player]]
        others = len(met) - sum(map(members[id].__contains__, met))
        others_games = everyones_games - sum(games[player] for player in playing)
        if min(len(met), others_games) >= MIN_RESULTS and others < SELDOM * len(met):
            found.append(IsolatedGroup(slug, name, len(playing), len(met), others))
    return found
