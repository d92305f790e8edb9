"""Builds a series' table for one viewer, from only the tournaments that they may see."""

from bisect import bisect_left
from dataclasses import dataclass

from django.http import HttpRequest

from chessdada.live.feed.query_cache import cached
from chessdada.players.models import Player
from chessdada.players.schemas import UNSHOWN
from chessdada.web.viewer import Viewer
from lobby.series import scoring
from lobby.series.models import Series
from lobby.tournaments import systems
from lobby.tournaments.models import Tournament
from lobby.tournaments.topics import TOURNAMENT


@dataclass(frozen=True)
class Row:
    rank: int
    player: Player
    points: float
    results: list[scoring.Result | None]  # one for each of the table's tournaments


@dataclass(frozen=True)
class Table:
    tournaments: list[Tournament]
    rows: list[Row]


def table(series: Series, viewer: Viewer, request: HttpRequest | None = None) -> Table:
    """Return the standings. Players with equal points share a place.

    Given a request, this uses its process's cache for the tournaments that have finished.
    """
    tournaments = list(series.tournaments_seen_by(viewer))
    columns = [
        scoring.points_earned(_places(each, request), series.place_points) for each in tournaments
    ]
    players = Player.objects.defer(*UNSHOWN).in_bulk({id for column in columns for id in column})
    results = {
        id: scoring.keep_best([column.get(id) for column in columns], series.best) for id in players
    }
    totals = {id: scoring.total(theirs) for id, theirs in results.items()}
    ranked = sorted(totals, key=lambda id: (-totals[id], id))
    negated = [-totals[id] for id in ranked]
    rows = [
        Row(bisect_left(negated, -totals[id]) + 1, players[id], totals[id], results[id])
        for id in ranked
    ]
    return Table(tournaments, rows)


def _places(tournament: Tournament, request: HttpRequest | None) -> list[scoring.Place]:
    # The places of a running tournament can also change when a player is suspended.
    if request and tournament.is_finished:
        return cached(request, TOURNAMENT(tournament.id), _read_places, tournament)
    return _read_places(tournament)


def _read_places(tournament: Tournament) -> list[scoring.Place]:
    """Return a tournament's places as it stands. It has none until somebody has scored."""
    if not tournament.round:
        return []
    system = systems.of(tournament)
    if not tournament.is_finished and not any(each.points for each in system.standings):
        return []
    return [
        scoring.Place(system.entrant(each.player).player_id, each.rank, each.points)
        for each in system.standings
    ]
