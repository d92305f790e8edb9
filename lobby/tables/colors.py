"""Decides who has White where nobody chose: whoever had it less often lately, or else by lot."""

import secrets

from games.queries import latest_pairings
from games.rules.terms import Color

GAMES_COUNTED = 10


def draw(host: int, guest: int) -> Color:
    """Return the host's color."""
    host_had, guest_had = _recent_whites(host), _recent_whites(guest)
    if host_had == guest_had:
        return secrets.choice(list(Color))
    return Color.WHITE if host_had < guest_had else Color.BLACK


def _recent_whites(player: int) -> int:
    return sum(white == player for white, _ in latest_pairings(player, GAMES_COUNTED))
