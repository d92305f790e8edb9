"""Keeps track of whose move it is in each daily game, and emails the player who is to move."""

from django.conf import settings
from django.db import transaction

from chessdada.emails import links, outbox, subscriptions
from chessdada.live.changes import publish
from games import rules
from games.models import Game
from games.rules.terms import DAY_SECONDS, Color
from lobby.daily import time_left
from lobby.daily.models import Turn
from lobby.daily.topics import DAILY
from lobby.presence import online

TURNS_A_SECOND = 50
AT_ONCE = 0  # A turn with this `look_at` is of a game that an erased player has left.


def begin(game: Game, state: rules.State, **_: object) -> None:
    """Store whose move it is, and tell them if they are away. This receives `turn_began`."""
    assert state.move_by is not None
    mover, waiter = game.player_id(state.turn), game.player_id(state.turn.other)
    remind_at = state.move_by - warning_time(game) if settings.SENDS_EMAIL else None
    wants_email = subscriptions.is_on(mover)
    turn = {
        "mover_id": mover,
        "waiter_id": waiter,
        "look_at": remind_at,
        "email_waits": wants_email,
    }
    if state.seq:
        Turn.objects.filter(game=game).exclude(look_at=AT_ONCE).update(**turn)
    else:
        Turn.objects.create(game=game, **turn)
    publish(DAILY(mover), DAILY(waiter))
    outbox.withdraw(_about(game))
    if wants_email and not online.is_connected(mover):
        tell_mover(game, state, state.at)


def with_email_due(now: int) -> list[Turn]:
    """Return the turns whose email need wait no longer, because it can reach a player who left."""
    if not settings.SENDS_EMAIL:
        return []
    waiting = Turn.objects.filter(email_waits=True, mover__in=outbox.subscribers().values("player"))
    due = waiting.exclude(mover__in=online.players(now).values("id"))
    return list(due.select_related("game__white", "game__black")[:TURNS_A_SECOND])


@transaction.atomic
def tell_mover(game: Game, state: rules.State, now: int) -> None:
    """Email the player to move, if they can be emailed and have not been told of this turn."""
    mover = game.player_id(state.turn)
    if state.move_by is not None and _claim_email(game, mover):
        opponent = _opponent(game, state.turn)
        news = f"{opponent} has played {state.moves[-1].san}." if state.moves else ""
        news = news or f"Your game against {opponent} has started."
        _email(game, mover, "It is your move", news, state.move_by - now, now)


def end(game: Game, **_: object) -> None:
    """Forget a daily game that has ended. This receives `game_finished`."""
    if game.is_daily:
        Turn.objects.filter(game=game).delete()
        publish(DAILY(game.white_id), DAILY(game.black_id))
        outbox.withdraw(_about(game))


def leave_all(player: int) -> None:
    """Have the `TurnWatcher` end the games of a player who is being erased."""
    Turn.objects.of(player).update(look_at=AT_ONCE)


def warning_time(game: Game) -> int:
    """Return how many milliseconds are left when a reminder is sent."""
    return min(DAY_SECONDS, game.initial // 4) * 1000


@transaction.atomic
def remind(turn: Turn, left: int, now: int) -> None:
    """Send a turn's one reminder, or put it off if an outage has given the mover more time."""
    unchanged = Turn.objects.filter(game=turn.game_id, mover=turn.mover_id, look_at=turn.look_at)
    if (early := left - warning_time(turn.game)) > 0:
        unchanged.update(look_at=now + early)
    elif unchanged.update(look_at=None) and left > 0:
        color = Color.WHITE if turn.mover_id == turn.game.white_id else Color.BLACK
        news = f"It is still your move against {_opponent(turn.game, color)}."
        outbox.withdraw(_about(turn.game))
        _claim_email(turn.game, turn.mover_id)  # The reminder takes its place.
        _email(turn.game, turn.mover_id, "Your time is running low", news, left, now)


def _claim_email(game: Game, mover: int) -> bool:
    """Mark a turn's waiting email as sent if it can be. Only one process is told that it did."""
    if not outbox.subscribers().filter(player=mover).exists():
        return False
    waiting = Turn.objects.filter(game=game, mover=mover, email_waits=True)
    return bool(waiting.update(email_waits=False))


def _email(game: Game, player: int, subject: str, news: str, left: int, now: int) -> None:
    text = f"{news} You have {time_left.in_words(left)} to move:\n{links.to('game', game.id)}"
    outbox.notify(player, _about(game), subject, text, now)


def _opponent(game: Game, color: Color) -> str:
    return game.player(color.other).username


def _about(game: Game) -> str:
    return f"game:{game.id}"
