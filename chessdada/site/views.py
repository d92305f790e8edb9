"""The game's page, which needs several apps."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache

from chessdada import words
from chessdada.live.process.serving import process_of
from chessdada.players.groups import authority
from chessdada.players.groups.visibility import club_of, names_of, viewer_of
from chessdada.refusal import Refusal
from chessdada.web.refusing import shows_refusals
from games import head_to_head
from games.live.reading import GameReader
from games.live.referee import Referee
from games.models import Game, find_game
from games.rules import commands
from games.rules.terms import Color
from lobby.chat import lines
from lobby.daily import turns
from lobby.queries import room_called
from lobby.tables.rematches import live_rematches
from lobby.tournaments.models import Board
from ratings.stakes import stakes_of


@never_cache
@shows_refusals
def game(request: HttpRequest, id: str) -> HttpResponse:
    viewer = viewer_of(request)
    row = find_game(id, viewer)
    process, color = process_of(request), row.color_of(request.user.pk)
    if color and not row.ended_at:
        with suppress(Refusal):  # The page's socket will say what is wrong.
            process.call(process[Referee].submit(id, commands.Reload(color), process.clock.now()))
    if color and row.is_daily and process.healthy:
        turns.note_seen(row, row.player_id(color))
    room = room_called(row.room)
    names = names_of(request)
    setup = {
        "game": process[GameReader].describe(row),
        "color": color,
        "names": {player.username: names.of(player) for player in (row.white, row.black)},
        "stakes": stakes_of(row, viewer.player),
        "others": head_to_head.score(viewer, row.white_id, row.black_id, without=id),  # White's
    }
    context = {
        "game": row,
        "color": color,
        "board": (board := Board.objects.filter(game=row).first() if row.event else None),
        "may_correct": row.is_recorded
        and not board
        and not row.voided
        and authority.may_record(viewer, row.white_id, row.black_id),
        "room": room if room and viewer.sees_group(room.group_id) else None,
        "chat_open": lines.Switches.of(club_of(request), room).shown_to(viewer).chat_open,
        "rematch": live_rematches([id]).get(id) if row.ended_at and not color else None,
        "rematch_terms": _daily_rematch(row, color) if color and row.is_daily else None,
        "setup": words.to_builtins(setup),
    }
    return render(request, "site/game.html", context)


def _daily_rematch(game: Game, color: Color) -> str:
    """Return the query that fills in the form for the same game with the colours changed."""
    opponent = game.player(color.other)
    terms = {"invite": opponent.username, "days": str(game.days), "room": game.room}
    return urlencode(terms | {"color": color.other.value})
