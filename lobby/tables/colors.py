"""Who has White, where nobody chose: whoever had it less lately, or else by lot."""

import secrets
from datetime import datetime

from django.db.models import QuerySet

from chessdada.db.prepared import Prepared
from games.models import Game
from games.rules.terms import Color

GAMES_COUNTED = 10


def draw(host: int, guest: int) -> Color:
    """The host's color."""
    host_had, guest_had = _recent_whites(host), _recent_whites(guest)
    if host_had == guest_had:
        return secrets.choice(list(Color))
    return Color.WHITE if host_had < guest_had else Color.BLACK


def _recent_whites(player: int) -> int:
    games = [(at, True) for at in _starts_as_white(player)]
    games += [(at, False) for at in _starts_as_black(player)]
    return sum(white for _, white in sorted(games)[-GAMES_COUNTED:])


@Prepared
def _starts_as_white(player: int) -> QuerySet[Game, datetime]:
    return Game.objects.of(player)[0].values_list("started_at", flat=True)[:GAMES_COUNTED]


@Prepared
def _starts_as_black(player: int) -> QuerySet[Game, datetime]:
    return Game.objects.of(player)[1].values_list("started_at", flat=True)[:GAMES_COUNTED]
