"""Decides who is on the leaderboard, in which place, and what the others lack."""

from bisect import bisect_right
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from chessdada.players.bands import PROVISIONAL_GAMES
from chessdada.players.models import Player
from chessdada.web.days import site_date
from chessdada.words import gettext, ngettext

ACTIVE_DAYS = 90
GAMES = F("wins") + F("losses") + F("draws") + F("earlier_games")  # `Player.games`, in a query


def listed() -> QuerySet[Player]:
    """Return the players who qualify for the leaderboard, best first."""
    players = Player.objects.alias(played=GAMES)
    return players.filter(
        Q(seen_at__gte=_active_since()) | Q(played_on__gte=site_date(_active_since())),
        played__gte=PROVISIONAL_GAMES,
        guest=False,
        shut_out=False,
        bot=False,
        is_active=True,
    ).order_by("-rating", "id")


def lacking(player: Player) -> list[str]:
    """List what a player still needs to be on the leaderboard. It is empty if they are on it."""
    games = PROVISIONAL_GAMES - player.games
    is_active_lately = player.seen_at >= _active_since() or (
        player.played_on is not None and player.played_on >= site_date(_active_since())
    )
    needs = {
        ngettext(
            "%(count)s more rated game", "%(count)s more rated games", games
        ): player.provisional,
        gettext("a registered name"): player.guest,
        gettext("a person’s account, not a bot’s"): player.bot,
        gettext("an open account"): not player.is_active or player.shut_out,
        gettext(
            "a visit in the last %(active_days)s days", active_days=ACTIVE_DAYS
        ): not is_active_lately,
    }
    return [need for need, unmet in needs.items() if unmet]


def place(player: Player) -> int:
    """Return a player's place on the leaderboard, from 1. Equal ratings share a place."""
    return listed().filter(rating__gt=player.rating).count() + 1


def placed(some: Iterable[Player], among: QuerySet[Player]) -> list[tuple[int, Player]]:
    """Pair each of some players with their place in a list."""
    counts = among.order_by("rating").values_list("rating").annotate(Count("id"))
    ratings = [rating for rating, count in counts for _ in range(count)]
    return [(len(ratings) - bisect_right(ratings, each.rating) + 1, each) for each in some]


def _active_since() -> datetime:
    return timezone.now() - timedelta(days=ACTIVE_DAYS)
