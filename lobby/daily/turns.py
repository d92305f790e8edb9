"""Keeps track of whose move it is in each daily game, and tells its players."""

from dataclasses import replace

from django.db import transaction

from chessdada.live.feed.changes import publish
from chessdada.notifications import telling
from chessdada.notifications.telling import Event, notify
from games import rules
from games.models import Game
from games.rules.terms import DAY_SECONDS, Color
from lobby.daily.models import ClientGame, Turn
from lobby.models import Table
from lobby.topics import DAILY

TURNS_A_SECOND = 50
AT_ONCE = 0  # A turn with this `look_at` is of a game that an erased player has left.


def begin(game: Game, state: rules.State, **_: object) -> None:
    """Store whose move it is, and tell them. This receives `turn_began`."""
    assert state.move_by is not None
    mover, waiter = game.player_id(state.turn), game.player_id(state.turn.other)
    turn = {"mover_id": mover, "waiter_id": waiter, "look_at": state.move_by - warning_time(game)}
    if state.seq:
        Turn.objects.filter(game=game).exclude(look_at=AT_ONCE).update(**turn)
    else:
        Turn.objects.create(game=game, **turn)
        for host in Table.objects.filter(id=game.id, by_client=True).values_list("host", flat=True):
            ClientGame.objects.create(turn_id=game.id, player_id=host)
    publish(DAILY(mover), DAILY(waiter))
    telling.withdraw(_about(game), waiter)
    news = "Your game against {other} has started."
    if state.moves:
        news = f"{{other}} has played {state.moves[-1].san}."
    event = _your_move(game, waiter, news, state.move_by)
    notify(mover, replace(event, email_subject="It is your move", email_only_if_away=True))


def end(game: Game, **_: object) -> None:
    """Forget a daily game that has ended, and tell its players. This receives `game_finished`."""
    if game.is_daily:
        Turn.objects.filter(game=game).delete()
        publish(DAILY(game.white_id), DAILY(game.black_id))
        for color in Color:
            text = f"Your daily game against {{other}} has ended. {_outcome(game, color)}"
            opponent = game.player_id(color.other)
            event = Event("daily_ended", text, game.get_absolute_url(), _about(game), opponent)
            notify(game.player_id(color), event)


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
        news = "It is still your move against {other}."
        event = _your_move(turn.game, turn.waiter_id, news, now + left)
        notify(turn.mover_id, replace(event, email_subject="Your time is running low"))


def _your_move(game: Game, opponent: int, news: str, move_by: int) -> Event:
    text = f"{news} You have {{time_left}} to move."
    return Event("daily_turn", text, game.get_absolute_url(), _about(game), opponent, move_by)


def _outcome(game: Game, color: Color) -> str:
    if game.aborted:
        return "It was aborted."
    if game.result == "1/2-1/2":
        return "It is a draw."
    return "You won." if game.result == color.wins else "You lost."


def _about(game: Game) -> str:
    return f"game:{game.id}"
