"""The one way that a game starts, that a daily game goes on, and that a game ends."""

import logging
from collections.abc import Mapping, Sequence
from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from chessdada.live.feed import changes
from chessdada.live.process import heartbeat
from chessdada.live.process.clock import Clock
from chessdada.players.models import Player
from chessdada.refusal import Code, Refusal
from chessdada.words import gettext
from games import log, queries, rules, schedule, schemas
from games.models import Game, GameKind, new_game_id
from games.rules import events
from games.rules.terms import DaysAMove, Terms, TimeControl
from games.signals import draw_offer_changed, game_finished, game_started, turn_began

logger = logging.getLogger(__name__)


def start(
    white: int,
    black: int,
    control: TimeControl | DaysAMove,
    *,
    room: str,
    rated: bool,
    moment: heartbeat.Moment,
    group: int | None = None,
    id: str | None = None,
    at: datetime | None = None,
    event: str = "",
    round: str = "",
    fen: str = "",
    private: bool = False,
    locked: Mapping[int, Player] | None = None,
) -> Game:
    """Start a game between two players, given by their ids. Neither needs a table or a connection.

    The lobby receives `game_started` and seats them at a live game, which gives up any seat that
    they were waiting in. If either is already playing one, it refuses and the whole transaction is
    undone. A game with a `group` is hidden from those who may not see that group. A caller who
    has just locked the two players can pass them as `locked`.
    """
    if white == black:
        raise Refusal(Code.FORBIDDEN, gettext("A game needs two players."))
    with transaction.atomic(savepoint=False):
        players = locked or Player.objects.lock(white, black)
        game = Game(
            id=id or new_game_id(),
            kind=(GameKind.DAILY if isinstance(control, DaysAMove) else GameKind.LIVE).value,
            room=room,
            group_id=group,
            rated=rated,
            private=private,
            initial=control.initial,
            increment=control.increment,
            white=players[white],
            black=players[black],
            white_rating=players[white].rating,
            black_rating=players[black].rating,
            white_games=players[white].games,
            black_games=players[black].games,
            started_at=at or timezone.now(),
            event=event,
            round=round,
            initial_fen=fen,
        )
        queries.add_game(game)
        started = events.Started(moment.now, _terms(game), moment.outage)
        state = rules.begin(started)
        log.append([log.rows(game.id, [rules.Step(started, state)])])
        queries.add_to_schedule(schedule.entry(game.id, state, moment.now))
        game_started.send(Game, game=game, players=players)
        if game.is_daily:
            turn_began.send(Game, game=game, state=state)
    return game


def _terms(game: Game) -> Terms:
    terms = Terms(
        initial=game.initial * 1000,
        increment=game.increment * 1000,
        first_move=round(settings.FIRST_MOVE_SECONDS * 1000),
        grace=round(settings.GRACE_SECONDS * 1000),
        leave=round(settings.LEAVE_SECONDS * 1000),
        fen=game.initial_fen or None,
        friendly=game.is_friendly,
    )
    if game.is_daily:
        return replace(terms, first_move=terms.initial, per_move=True, attended=False)
    return terms


@transaction.atomic
def advance(game: Game, steps: Sequence[rules.Step]) -> bool:
    """Store a daily game's events and what follows. Return False if another process was first."""
    state = steps[-1].state
    if log.append([log.rows(game.id, steps)]) != [True]:
        return False
    schedule.update([schedule.entry(game.id, state, state.at)])
    if any(isinstance(event, events.Moved | events.TakenBack) for event, _ in steps):
        turn_began.send(Game, game=game, state=state)
    elif any(isinstance(event, events.Offered | events.Declined) for event, _ in steps):
        draw_offer_changed.send(Game, game=game, state=state)
    return True


@transaction.atomic(savepoint=False)
@changes.as_one()
def finish(id: str, steps: Sequence[rules.Step], clock: Clock, at: datetime | None = None) -> bool:
    """Store a game's last events, its result and all that follows from it.

    Return False, having stored nothing, if another process was first or if there has been an
    outage that the decision did not know of.
    """
    state = steps[-1].state
    assert state.ending is not None
    game = queries.game_alone(id)
    players = Player.objects.lock(game.white_id, game.black_id)
    if log.append([log.rows(id, steps)]) != [True]:
        return False
    game.ended_at = at or timezone.now()
    game.result = state.ending.result or ""
    game.reason = state.ending.reason
    final = schemas.progress(state, state.at)
    game.final = schemas.to_store(final, " ".join(move.san for move in state.moves))
    game.opening = str(schemas.opening(game, final) or "")
    queries.store_ending(game)
    game_finished.send(Game, game=game, ending=state.ending, players=players)
    # This check comes last, because waiting for the locks can itself take an outage's length.
    if not heartbeat.no_outage_since(state.outage, clock):
        transaction.set_rollback(True)
        return False
    outcome = f"{game.result} {game.reason}".strip()
    transaction.on_commit(lambda: logger.info("Game %s: %s.", id, outcome))
    return True
