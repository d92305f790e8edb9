"""Games together with the rating changes that they brought, for exporting."""

from django.http import HttpRequest

from chessdada.web.addresses import absolute
from games import pgn
from games.live.reading import GameReader
from games.models import Game, Games
from games.rules.terms import Color
from ratings.models import Kind

AT_ONCE = 10


def games() -> Games:
    return Game.objects.with_players().prefetch_related("entries")


def changes(game: Game) -> dict[Color, int]:
    return {
        color: entry.change
        for color in Color
        for entry in game.entries.all()
        if entry.kind == Kind.GAME and entry.player_id == game.player_id(color)
    }


def as_pgn(reader: GameReader, request: HttpRequest, game: Game) -> str:
    return pgn.export(
        reader.describe(game), absolute(request, game.get_absolute_url()), changes(game)
    )
