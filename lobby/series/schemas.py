"""Series as clients see them."""

from dataclasses import dataclass

from chessdada.players import schemas as players
from chessdada.web.viewer import Viewer
from lobby.series import models
from lobby.series.standings import Row
from lobby.tournaments.models import Tournament


@dataclass(frozen=True)
class Series:
    id: str
    name: str
    tournaments: list[str]  # those that the caller may see
    best: int | None
    place_points: list[float] | None


@dataclass(frozen=True)
class SeriesResult:
    tournament: str
    points: float
    counts: bool


@dataclass(frozen=True)
class SeriesStanding:
    rank: int
    player: players.Player
    points: float
    results: list[SeriesResult]


def series(row: models.Series, viewer: Viewer) -> Series:
    tournaments = list(row.tournaments_seen_by(viewer).values_list("id", flat=True))
    return Series(row.id, row.name, tournaments, row.best, row.place_points or None)


def standing(row: Row, tournaments: list[Tournament]) -> SeriesStanding:
    columns = zip(tournaments, row.results, strict=True)
    results = [SeriesResult(each.id, *result) for each, result in columns if result]
    return SeriesStanding(row.rank, players.player(row.player), row.points, results)
