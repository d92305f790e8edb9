"""Makes a player wait who keeps aborting games, after a warning."""

import math

from django.conf import settings

from chessdada.notifications.telling import Event, notify
from chessdada.refusal import Code, Refusal
from chessdada.words import gettext_lazy, ngettext
from games.models import Game
from games.rules.events import Ended
from lobby import queries
from lobby.models import Abort

MAX_ABORTS = 3
MINUTE_MS = 60 * 1000
WINDOW_MS = 10 * MINUTE_MS
WAIT_MS = 5 * MINUTE_MS
WARNING = gettext_lazy("One more aborted game, and you will wait 5 minutes for your next.")


def record(game: Game, ending: Ended, **_: object) -> None:
    """Count a live game's abort against whoever caused it. This receives `game_finished`."""
    if ending.aborted_by and not game.is_daily:
        player = game.player_id(ending.aborted_by)
        Abort.objects.filter(player=player, at__lt=ending.at - WINDOW_MS - WAIT_MS).delete()
        Abort.objects.create(player_id=player, game=game, at=ending.at)
        if settings.RATE_LIMITS and _aborts_in_window(player, ending.at) == MAX_ABORTS - 1:
            notify(player, Event("warning", str(WARNING), game.get_absolute_url(), interrupts=True))


def check(player: int, now: int) -> None:
    """Refuse a player who has to wait before their next game."""
    if not settings.RATE_LIMITS:
        return
    latest = queries.latest_abort(player, now)
    if latest and now < latest + WAIT_MS and _aborts_in_window(player, latest) >= MAX_ABORTS:
        minutes = math.ceil((latest + WAIT_MS - now) / MINUTE_MS)
        message = ngettext(
            "You aborted %(max_aborts)s games in 10 minutes. You can play again in %(count)s "
            "minute.",
            "You aborted %(max_aborts)s games in 10 minutes. You can play again in %(count)s "
            "minutes.",
            minutes,
            max_aborts=MAX_ABORTS,
        )
        raise Refusal(Code.RATE_LIMITED, message)


def _aborts_in_window(player: int, until: int) -> int:
    return Abort.objects.filter(player=player, at__gt=until - WINDOW_MS, at__lte=until).count()
