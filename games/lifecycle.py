"""The one way that a game starts, and the one way that it ends."""

import logging
from collections.abc import Sequence
from datetime import datetime

import msgspec
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from chessdada.db import rows
from chessdada.db.prepared import Prepared
from chessdada.live import heartbeat
from chessdada.live.clock import Clock
from chessdada.players.models import Player
from games import log, rules, schemas
from games.models import Game
from games.rules import events
from games.rules.terms import Terms, TimeControl
from games.signals import game_finished

logger = logging.getLogger(__name__)


def start(
    id: str,
    white: Player,
    black: Player,
    control: TimeControl,
    *,
    room: str,
    rated: bool,
    moment: heartbeat.Moment,
    at: datetime | None = None,
) -> Game:
    """The caller's transaction holds both players' locks, so their ratings are current."""
    game = Game(
        id=id,
        room=room,
        rated=rated,
        initial=control.initial,
        increment=control.increment,
        white=white,
        black=black,
        white_rating=white.rating,
        black_rating=black.rating,
        white_games=white.games,
        black_games=black.games,
        started_at=at or timezone.now(),
    )
    rows.insert(game)
    terms = Terms(
        initial=control.initial * 1000,
        increment=control.increment * 1000,
        first_move=round(settings.FIRST_MOVE_SECONDS * 1000),
        grace=round(settings.GRACE_SECONDS * 1000),
        leave=round(settings.LEAVE_SECONDS * 1000),
    )
    started = events.Started(moment.now, terms, moment.outage)
    log.append([log.rows(id, [rules.Step(started, rules.begin(started))])])
    return game


@transaction.atomic
def finish(id: str, steps: Sequence[rules.Step], clock: Clock, at: datetime | None = None) -> bool:
    """Store a game's last events, its result and all that follows from it.

    Returns False, having stored nothing, if another process was first or if there has been an
    outage that the decision did not know of.
    """
    state = steps[-1].state
    assert state.ending is not None
    (game,) = _games(id)
    players = Player.objects.lock(game.white_id, game.black_id)
    if log.append([log.rows(id, steps)]) != [True]:
        return False
    game.ended_at = at or timezone.now()
    game.result = state.ending.result or ""
    game.reason = state.ending.reason
    game.final = msgspec.to_builtins(schemas.progress(state, state.at))
    rows.update(game, "ended_at", "result", "reason", "final")
    game_finished.send(Game, game=game, ending=state.ending, players=players)
    if not heartbeat.no_outage_since(state.outage, clock):  # Last, since locks are waited for.
        transaction.set_rollback(True)
        return False
    names = f"{players[game.white_id]} v {players[game.black_id]}"
    outcome = f"{game.result} {game.reason}".strip()
    transaction.on_commit(lambda: logger.info("Game %s, %s: %s.", id, names, outcome))
    return True


@Prepared
def _games(id: str) -> QuerySet[Game]:
    return Game.objects.filter(id=id)
