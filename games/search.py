"""Filters a player's games, in the same way for the profile, the API and downloads."""

from typing import Literal

from django.db.models import F
from django.db.models.lookups import Range
from ninja import Schema

from chessdada.players.models import Player
from games.models import GameKind, Games
from games.rules.terms import MOVES_FOR_SPEED, SPEEDS, Color, Speed


class Search(Schema):
    """The filters on a player's games. One that is not given matches every game."""

    opponent: str | None = None
    color: Color | None = None
    outcome: Literal["won", "drawn", "lost"] | None = None
    speed: Speed | None = None
    rated: bool | None = None

    def among(self, games: Games, player: Player) -> tuple[Games, ...]:
        """Return the player's matching games, as one query for each colour that is searched."""
        if self.rated is not None:
            games = games.filter(rated=self.rated)
        if self.speed == "daily":
            games = games.filter(kind=GameKind.DAILY)
        elif self.speed:
            seconds = SPEEDS[self.speed]
            estimate = F("initial") + MOVES_FOR_SPEED * F("increment")
            in_range = Range(estimate, (seconds.start, seconds.stop - 1))
            games = games.filter(in_range, kind=GameKind.LIVE)
        sides = zip(Color, games.of(player.id), strict=True)
        return tuple(
            self._filter_side(color, side) for color, side in sides if self.color in (None, color)
        )

    def _filter_side(self, color: Color, games: Games) -> Games:
        """Filter the games in which the player had `color`, by opponent and by outcome."""
        if self.opponent:
            opponent = Player.objects.named(self.opponent.strip())
            games = games.filter(**{f"{color.other}__in": opponent})
        if self.outcome:
            results = {"won": color.wins, "drawn": "1/2-1/2", "lost": color.other.wins}
            games = games.filter(result=results[self.outcome])
        return games
