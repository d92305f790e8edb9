"""Builds a series' table for one viewer, from only the tournaments that they may see."""

from bisect import bisect_left
from dataclasses import dataclass

from chessdada.players.models import Player
from chessdada.web.viewer import Viewer
from lobby.series import scoring
from lobby.series.models import Series
from lobby.tournaments import systems
from lobby.tournaments.models import Tournament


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


def table(series: Series, viewer: Viewer) -> Table:
    """Return the standings. Players with equal points share a place."""
    tournaments = list(series.tournaments_seen_by(viewer))
    columns = [_earned(each, series.place_points) for each in tournaments]
    results = {
        player: scoring.keep_best([column.get(player) for column in columns], series.best)
        for player in {player for column in columns for player in column}
    }
    totals = {player: scoring.total(theirs) for player, theirs in results.items()}
    ranked = sorted(totals, key=lambda player: (-totals[player], player.id))
    negated = [-totals[player] for player in ranked]
    rows = [
        Row(bisect_left(negated, -totals[player]) + 1, player, totals[player], results[player])
        for player in ranked
    ]
    return Table(tournaments, rows)


def _earned(tournament: Tournament, place_points: list[float]) -> dict[Player, float]:
    """Return what each player earns from a tournament as it stands.

    A tournament in which nobody has scored yet has no places, so it earns nothing.
    """
    if not tournament.round:
        return {}
    system = systems.of(tournament)
    if not tournament.is_finished and not any(each.points for each in system.standings):
        return {}
    players = (system.entrant(each.player).player for each in system.standings)
    return dict(zip(players, scoring.points_earned(system.standings, place_points), strict=True))
