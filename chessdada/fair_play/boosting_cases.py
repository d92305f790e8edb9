"""Reads recent games for the boosting report, and gathers the evidence for what it finds."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import Func, IntegerField, OuterRef, Subquery
from django.utils import timezone

from chessdada.fair_play import boosting
from chessdada.fair_play.measures import Thrown
from chessdada.fair_play.models import Review
from chessdada.players.models import Player
from games.models import Game, GameKind
from games.rules.terms import Color
from ratings.corrections import MAX_VOIDED
from ratings.models import Entry, Kind

USUAL_DAYS = 30
BATCH_SIZE = 2000
COUNT_KEPT_SECONDS = 600  # if there are more games than one batch


class FlaggedGame(NamedTuple):
    """A suspicious game, with its length and each side's rating change."""

    game: Game
    moves: int
    thrown: str | None
    white_change: int
    black_change: int

    @property
    def ending(self) -> str:
        return self.game.reason_in_words

    def change_of(self, player: int) -> int:
        """Return a player's rating change in this game, or 0 if they did not play in it."""
        color = self.game.color_of(player)
        return {Color.WHITE: self.white_change, Color.BLACK: self.black_change, None: 0}[color]


@dataclass(frozen=True)
class Case:
    """A finding, with the games and players that the report shows for it."""

    finding: boosting.Finding
    exhibits: list[FlaggedGame]  # the latest, as many as can be voided at once
    players: list[tuple[Player, int]]  # each with the points that the exhibits moved


class _Plies(Func):
    """Counts a game's plies in the database, so that its moves need not be fetched and parsed."""

    template = "json_array_length(%(expressions)s, '$.moves')"
    output_field = IntegerField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        template = "jsonb_array_length(%(expressions)s -> 'moves')"
        return self.as_sql(compiler, connection, template=template)


def records(since: datetime) -> Iterator[boosting.Record]:
    """Yield the rated games that were played here since a time, oldest first, except void ones."""
    games = Game.objects.filter(
        started_at__gte=since, rated=True, voided=False, final__isnull=False
    )
    games = games.exclude(result="").exclude(kind=GameKind.RECORDED)
    thrown = Review.objects.filter(game=OuterRef("id")).exclude(thrown="").values("thrown")
    rows = games.annotate(plies=_Plies("final"), thrown=Subquery(thrown))
    rows = rows.order_by("started_at", "id")
    for row in rows.values_list(*boosting.Record._fields).iterator(BATCH_SIZE):
        yield boosting.Record(*row)


def _recent() -> Iterator[boosting.Record]:
    return records(timezone.now() - timedelta(USUAL_DAYS))


def count() -> int:
    """Count the findings of the usual period."""
    if (found := cache.get(__name__)) is None:
        found = len(boosting.find(games := list(_recent())))
        if len(games) > BATCH_SIZE:
            cache.set(__name__, found, COUNT_KEPT_SECONDS)
    return int(found)


def worth_reviewing() -> list[str]:
    """Return the longer games that would be flagged if every resignation had been needless."""
    findings = boosting.find(
        game._replace(thrown=Thrown.GIVEN_UP) if game.result != "1/2-1/2" else game
        for game in _recent()
    )
    flagged = (game for finding in findings for game in finding.games[-MAX_VOIDED:])
    return list(dict.fromkeys(game.id for game in flagged if game.moves > boosting.SHORT_MOVES))


def case_for(finding: boosting.Finding) -> Case:
    """Load the games, players and rating changes behind a finding."""
    shown = finding.games[-MAX_VOIDED:]
    ids = [record.id for record in shown]
    games = Game.objects.with_players().defer("final").in_bulk(ids)
    entries = Entry.objects.filter(game__in=ids, kind=Kind.GAME)
    changes = {
        (game, player): change
        for game, player, change in entries.values_list("game", "player", "change")
    }
    exhibits = [
        FlaggedGame(
            games[each.id],
            each.moves,
            each.thrown,
            changes[each.id, each.white],
            changes[each.id, each.black],
        )
        for each in shown
    ]
    first = exhibits[0].game
    players = [
        (player, sum(exhibit.change_of(player.id) for exhibit in exhibits))
        for player in (first.white, first.black)
        if player.id in finding.players
    ]
    return Case(finding, exhibits, sorted(players, key=lambda each: -each[1]))
