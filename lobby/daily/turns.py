"""Keeps track of whose move it is in each daily game, and tells its players."""

from dataclasses import replace

from django.db import transaction
from django.db.models import Q

from chessdada.emails import outbox
from chessdada.live.feed.changes import publish
from chessdada.notifications import telling
from chessdada.notifications.models import OTHER, TIME_LEFT, Notification
from chessdada.notifications.telling import Event, notify
from chessdada.words import Text, gettext, gettext_lazy, joined
from games import rules
from games.models import Game
from games.rules.events import Ended
from games.rules.notation import in_local_letters
from games.rules.terms import DAY_SECONDS, Color, Reason
from lobby.daily.models import ClientGame, Turn
from lobby.models import Table
from lobby.presence import online
from lobby.topics import DAILY

TURNS_A_SECOND = 50
_WON: dict[str, Text] = {
    Reason.CHECKMATE: gettext_lazy("You won by checkmate."),
    Reason.RESIGNATION: gettext_lazy("You won by resignation."),
    Reason.TIMEOUT: gettext_lazy("You won on time."),
}
_LOST: dict[str, Text] = {
    Reason.CHECKMATE: gettext_lazy("You lost by checkmate."),
    Reason.RESIGNATION: gettext_lazy("You lost by resignation."),
    Reason.TIMEOUT: gettext_lazy("You lost on time."),
}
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
    outbox.withdraw(_about_a_draw(game))
    move = in_local_letters(state.moves[-1].san) if state.moves else ""
    if not move:
        news = gettext("Your game against %(other)s has started.", other=OTHER)
    elif state.draw_offer is state.turn.other:
        news = gettext("%(other)s has played %(move)s and offers a draw.", other=OTHER, move=move)
    else:
        news = gettext("%(other)s has played %(move)s.", other=OTHER, move=move)
    event = _your_move(game, waiter, news, state.move_by)
    subject = gettext("It is your move")
    notify(mover, replace(event, email_subject=subject, email_only_if_away=True))


def tell_of_draw_offer(game: Game, state: rules.State, **_: object) -> None:
    """Tell of an offer of a draw, or take that back. This receives `draw_offer_changed`."""
    if state.draw_offer is None:
        telling.withdraw(_about_a_draw(game), game.white_id, game.black_id)
        return
    event = Event(
        "daily_draw",
        gettext("%(other)s offers you a draw in your daily game.", other=OTHER),
        game.get_absolute_url(),
        _about_a_draw(game),
        game.player_id(state.draw_offer),
        email_subject=gettext("You are offered a draw"),
        email_only_if_away=True,
    )
    notify(game.player_id(state.draw_offer.other), event)


def end(game: Game, ending: Ended, **_: object) -> None:
    """Forget a daily game that has ended, and tell its players. This receives `game_finished`."""
    if game.is_daily:
        Turn.objects.filter(game=game).delete()
        publish(DAILY(game.white_id), DAILY(game.black_id))
        outbox.withdraw(_about_a_draw(game))
        # Whoever is online sees the ending or has just caused it, and needs no email.
        here = online.players(ending.at, None).filter(id__in=(game.white_id, game.black_id))
        present = set(here.values_list("id", flat=True))
        for color in Color:
            text = joined(
                [
                    gettext("Your daily game against %(other)s has ended.", other=OTHER),
                    _outcome(game, color),
                ]
            )
            player, opponent = game.player_id(color), game.player_id(color.other)
            event = Event("daily_ended", text, game.get_absolute_url(), _about(game), opponent)
            subject = "" if player in present else gettext("Your daily game has ended")
            notify(player, replace(event, email_subject=subject))


def note_seen(game: Game, player: int) -> None:
    """Mark what a player was told of a game as read, since they have opened it."""
    theirs = Q(about__in=(_about(game), _about_a_draw(game)))
    # Looking first spares most visits a write.
    if Notification.objects.unread(player).filter(theirs).exists():
        telling.mark_read(player, theirs)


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
        news = gettext("It is still your move against %(other)s.", other=OTHER)
        event = _your_move(turn.game, turn.waiter_id, news, now + left)
        notify(turn.mover_id, replace(event, email_subject=gettext("Your time is running low")))


def _your_move(game: Game, opponent: int, news: str, move_by: int) -> Event:
    text = joined([news, gettext("You have %(time_left)s to move.", time_left=TIME_LEFT)])
    return Event("daily_turn", text, game.get_absolute_url(), _about(game), opponent, move_by)


def _outcome(game: Game, color: Color) -> Text:
    if game.aborted:
        return gettext("It was aborted.")
    if game.result == "1/2-1/2":
        return gettext("It is a draw.")
    if game.result == color.wins:
        return _WON.get(game.reason) or gettext("You won.")
    return _LOST.get(game.reason) or gettext("You lost.")


def _about(game: Game) -> str:
    return f"game:{game.id}"


def _about_a_draw(game: Game) -> str:
    return f"{_about(game)}:draw"
