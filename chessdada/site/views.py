"""The game's page, which needs several apps."""

from contextlib import suppress

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache

from chessdada.live.process import process_of
from chessdada.players import authority
from chessdada.players.visibility import viewer_of
from chessdada.refusal import Refusal
from games import head_to_head
from games.live.reading import GameReader
from games.live.referee import Referee
from games.models import Game
from games.rules import commands
from games.rules.terms import Color
from lobby.chat import lines
from lobby.models import Room
from lobby.tables.rematches import live_rematches
from lobby.tournaments.models import Board
from ratings.stakes import stakes_of


@never_cache
def game(request: HttpRequest, id: str) -> HttpResponse:
    viewer = viewer_of(request)
    row = get_object_or_404(Game.objects.seen_by(viewer).with_players(), id=id)
    process, color = process_of(request), row.color_of(request.user.pk)
    if color and not row.ended_at:
        with suppress(Refusal):  # The page's socket will say what is wrong.
            process.call(process[Referee].submit(id, commands.Reload(color), process.clock.now()))
    others = Game.objects.seen_by(viewer).exclude(id=id)
    setup = {
        "game": process[GameReader].describe(row),
        "color": color,
        "stakes": stakes_of(row),
        "others": head_to_head.score(others, row.white_id, row.black_id),  # White's score in them
    }
    context = {
        "game": row,
        "color": color,
        "board": (board := Board.objects.filter(game=row).first() if row.event else None),
        "may_correct": row.is_recorded
        and not board
        and not row.voided
        and authority.may_record(viewer, row.white_id, row.black_id),
        "room": Room.objects.seen_by(viewer).filter(slug=row.room).first(),
        "chat_open": lines.switches(row.room).chat_open,
        "rematch": live_rematches([id]).get(id) if row.ended_at and not color else None,
        "rematch_terms": _daily_rematch(row, color) if color and row.is_daily else None,
        "setup": msgspec.to_builtins(setup),
    }
    return render(request, "site/game.html", context)


def _daily_rematch(game: Game, color: Color) -> str:
    """Return the query that fills in the form for the same game with the colours changed."""
    opponent = game.black if color is Color.WHITE else game.white
    terms = {"invite": opponent.username, "days": str(game.days), "room": game.room}
    return urlencode(terms | {"color": color.other.value})
