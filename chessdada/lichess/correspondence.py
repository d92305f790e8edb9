"""Decides which daily games and offers a Lichess client is told of.

A client that was written for live games, such as an electronic board's, would sit down to any game
that it heard of. So it hears only of those that came through this API, unless it asks for all. A
bot has no other way in, and so it hears of all of its own.
"""

from pydantic import BaseModel

from chessdada.lichess import schemas
from chessdada.lichess.routes import Call
from lobby.daily.models import Turn
from lobby.tables import finding


class Asking(BaseModel):
    correspondence: bool = False


def wants_all(call: Call) -> bool:
    return call.fields(Asking).correspondence or call.player.bot


def challenges(call: Call) -> list[schemas.Json]:
    """Describe the waiting invitations by and to a player that their client could play."""
    named = finding.tables().of(call.player.id).filter(game=None, fen="").exclude(invited=None)
    daily = named.daily(call.process.clock.now())
    told = named.live() | (daily if wants_all(call) else daily.filter(by_client=True))
    tables = told.order_by("opened_at")
    return [schemas.challenge(call.request, table, call.player.username) for table in tables]


def games(call: Call) -> list[str]:
    turns = Turn.objects.of(call.player.id)
    told = turns if wants_all(call) else turns.filter(clients__player=call.player.id)
    return list(told.order_by("game__started_at").values_list("game", flat=True))
