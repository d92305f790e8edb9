"""Tournaments as clients see them. The OpenAPI document's `Round` belongs to the calculators."""

from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from typing import Any, Literal, cast

from django.db.models import Func, IntegerField, OuterRef, Subquery

from chessdada.players import schemas as players
from chessdada.players.models import ClubGroup
from games.rules.terms import Color
from lobby.tournaments import models, terms
from lobby.tournaments.play import WayKey, timetable
from lobby.tournaments.rules.crosstable import Result
from lobby.tournaments.systems import SystemKey
from lobby.tournaments.systems.base import System


@dataclass(frozen=True)
class Tournament:
    id: str
    name: str
    system: SystemKey
    play: WayKey
    rated: bool
    status: Literal["planned", "running", "finished"]
    round: int  # the latest that is paired
    rounds: int | None  # An arena has none, and a round robin's is known at its start.
    players: int
    double: bool
    minutes: int | None
    initial: int
    increment: int
    days: int | None
    room: str
    group: str | None
    guests: bool
    starts_at: datetime | None
    first_color: Color
    tiebreaks: list[str]
    break_seconds: int
    wait_seconds: int
    days_between_rounds: int | None
    round_times: dict[int, datetime]  # of the rounds that were given their own
    bye_points: float
    top_value: int | None  # None while it follows the number of entrants
    absence_share: float
    bye_share: float
    duty_share: float
    absence_limit: int | None
    rematch_after: int
    held: bool
    dead_end: str | None  # why the next round has no pairing
    due_at: datetime | None  # when the break, or an arena, ends


@dataclass(frozen=True)
class Board:
    board: int
    white: str
    black: str | None
    result: Result | None
    game: str | None


@dataclass(frozen=True)
class PairedRound:
    number: int
    boards: list[Board]
    deadline: datetime | None


@dataclass(frozen=True)
class Standing:
    rank: int
    player: players.Player
    points: float
    tiebreaks: dict[str, float]


def described() -> models.Tournaments:
    """Return all tournaments, each with what `tournament` needs."""
    slug = ClubGroup.objects.filter(id=OuterRef("group")).values("slug")
    # A join would count the entrants of every tournament before it chose a page of them.
    entrants = models.Entrant.objects.filter(tournament=OuterRef("id")).order_by()
    count = entrants.values(count=Func("id", function="COUNT", output_field=IntegerField()))
    return models.Tournament.objects.annotate(players=Subquery(count), group_slug=Subquery(slug))


def tournament(row: Any) -> Tournament:
    """Convert a row of `described`."""
    special = {
        "group": row.group_slug,
        "guests": row.admits_guests,
        "first_color": Color(row.first_color),
        "dead_end": row.dead_end or None,
        "due_at": row.due_at and timetable.as_datetime(row.due_at),
        "round_times": timetable.own_times(row),
        **{name: float(Fraction(getattr(row, name))) for name in terms.SHARES},
    }
    names = Tournament.__dataclass_fields__.keys() - special.keys()
    return Tournament(**{name: getattr(row, name) for name in names}, **special)


def boards(found: models.Boards) -> list[Board]:
    rows = found.values_list("number", "white__username", "black__username", "result", "game")
    return [Board(*row[:3], cast(Result, row[3]) or None, row[4]) for row in rows]


def round(row: models.Round) -> PairedRound:
    found = models.Board.objects.filter(tournament=row.tournament_id, round=row.number)
    return PairedRound(row.number, boards(found), row.deadline)


def standings(system: System, first: int = 0, last: int | None = None) -> list[Standing]:
    return [
        Standing(
            each.rank,
            players.player(system.entrant(each.player).player),
            each.points,
            each.tiebreaks,
        )
        for each in system.standings[first:last]
    ]
