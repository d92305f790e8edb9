"""Games together with the rating changes that they brought, for exporting."""

from django.http import HttpRequest

from chessdada.players.groups.visibility import viewer_of
from chessdada.players.schemas import full_name
from chessdada.web.addresses import absolute
from chessdada.web.viewer import Viewer
from games import pgn, schemas
from games.live.reading import GameReader
from games.models import Game, Games
from games.rules.terms import Color
from ratings.models import Kind

AT_ONCE = 100


def games(viewer: Viewer) -> Games:
    return Game.objects.seen_by(viewer).with_players().prefetch_related("entries")


def changes(game: Game) -> dict[Color, int]:
    return {
        color: entry.change
        for color in Color
        for entry in game.entries.all()
        if entry.kind == Kind.GAME and entry.player_id == game.player_id(color)
    }


def full_names(game: Game, viewer: Viewer) -> dict[Color, str]:
    sides = zip(Color, (game.white, game.black), strict=True)
    return {color: name for color, player in sides if (name := full_name(player, viewer))}


def as_pgn(reader: GameReader, request: HttpRequest, game: Game) -> str:
    url, names = absolute(request, game.get_absolute_url()), full_names(game, viewer_of(request))
    described = reader.describe(game)
    return pgn.export(described, schemas.san(game, described), url, changes(game), names)
