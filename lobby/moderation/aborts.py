"""Makes a player wait who keeps aborting games, after a warning."""

import math

from django.conf import settings
from django.db.models import QuerySet

from chessdada.db.prepared import Prepared
from chessdada.refusal import Code, Refusal
from games.models import Game
from games.rules.events import Ended
from lobby.models import Abort

MAX_ABORTS = 3
MINUTE_MS = 60 * 1000
WINDOW_MS = 10 * MINUTE_MS
WAIT_MS = 5 * MINUTE_MS
WARNING = "One more aborted game, and you will wait 5 minutes for your next."


def record(game: Game, ending: Ended, **_: object) -> None:
    """Receives `game_finished`, inside the ending's transaction."""
    if ending.aborted_by:
        player = game.player_id(ending.aborted_by)
        Abort.objects.filter(player=player, at__lt=ending.at - WINDOW_MS - WAIT_MS).delete()
        Abort.objects.create(player_id=player, game=game, at=ending.at)


def check(player: int, now: int) -> None:
    if not settings.RATE_LIMITS:
        return
    latest = _latest.first(player, now)
    if latest and now < latest.at + WAIT_MS and _run_up_to(latest) >= MAX_ABORTS:
        minutes = math.ceil((latest.at + WAIT_MS - now) / MINUTE_MS)
        wait = "a minute" if minutes == 1 else f"{minutes} minutes"
        message = f"You aborted {MAX_ABORTS} games in 10 minutes. You can play again in {wait}."
        raise Refusal(Code.RATE_LIMITED, message)


def due_a_warning(game: str) -> int | None:
    """The player who aborted this game, if their next abort would be one too many."""
    abort = Abort.objects.filter(game=game).first() if settings.RATE_LIMITS else None
    return abort.player_id if abort and _run_up_to(abort) == MAX_ABORTS - 1 else None


def _run_up_to(abort: Abort) -> int:
    earlier = Abort.objects.filter(player=abort.player_id, at__gt=abort.at - WINDOW_MS)
    return earlier.filter(at__lte=abort.at).count()


@Prepared
def _latest(player: int, now: int) -> QuerySet[Abort]:
    return Abort.objects.filter(player=player, at__lte=now).order_by("-at")[:1]
