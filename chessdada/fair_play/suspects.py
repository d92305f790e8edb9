"""Chooses the games that the site reviews without being asked. A bot's are left out."""

from collections.abc import Callable, Iterable
from datetime import timedelta

from django.utils import timezone

from chessdada.fair_play import boosting_cases, reviews
from chessdada.fair_play.models import Cause
from chessdada.players.models import Player
from lobby.models import Report
from lobby.tournaments import systems
from lobby.tournaments.models import Tournament
from ratings.rankings import climbers

FAST_CLIMB = 100  # points in a week
RECENT = timedelta(days=7)


def _of_the_reported() -> list[str]:
    """Whoever reports a game means the players other than themselves."""
    about = ("player", "line__player", "game__white", "game__black")
    reports = Report.objects.filter(closed=False).values_list(*about)
    return _games_of(each for by, *named in reports for each in named if each and each != by)


def _of_winners() -> list[str]:
    finished = map(systems.of, Tournament.objects.filter(finished_at__gte=timezone.now() - RECENT))
    return _games_of(
        system.entrant(standing.player).player_id
        for system in finished
        for standing in system.standings
        if standing.rank == 1 and standing.points
    )


def _of_climbers() -> list[str]:
    return _games_of(player.id for player, gain in climbers.of_the_week() if gain >= FAST_CLIMB)


def _games_of(players: Iterable[int]) -> list[str]:
    people = Player.objects.filter(id__in=set(players), bot=False, erased_at=None)
    return [game for player in people.only("id") for game in reviews.latest_ids(player.id)]


# Each returns the ids of some games, which may have been reviewed already.
FINDERS: dict[Cause, Callable[[], list[str]]] = {
    Cause.REPORTED: _of_the_reported,
    Cause.WINNER: _of_winners,
    Cause.CLIMBER: _of_climbers,
    Cause.BOOSTING: boosting_cases.worth_reviewing,
}
