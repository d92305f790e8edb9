"""Reads recent games for the boosting report, and gathers the evidence for what it finds."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Func, IntegerField

from chessdada.players.models import Player
from games.models import Game, GameKind
from games.rules.terms import Color
from ratings import boosting
from ratings.corrections import MAX_VOIDED
from ratings.models import Entry, Kind

BATCH_SIZE = 2000


class FlaggedGame(NamedTuple):
    """A suspicious game, with its length and each side's rating change."""

    game: Game
    moves: int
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
    games = Game.objects.filter(started_at__gte=since, rated=True, voided=False)
    games = games.exclude(result="").exclude(kind=GameKind.RECORDED)
    rows = games.annotate(plies=_Plies("final")).order_by("started_at", "id")
    for row in rows.values_list(*boosting.Record._fields).iterator(BATCH_SIZE):
        yield boosting.Record(*row)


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
            games[each.id], each.moves, changes[each.id, each.white], changes[each.id, each.black]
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
