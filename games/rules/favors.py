"""Applies what players may grant each other in a friendly game: takebacks and extra time."""

from chessdada.refusal import Code, Refusal
from chessdada.words import Text, gettext, gettext_lazy
from games.rules import events
from games.rules.commands import Move
from games.rules.draft import Draft
from games.rules.state import State
from games.rules.terms import GIFT_MS, MAX_FAVORS, Color

NO_TAKEBACKS = gettext_lazy("Moves can be taken back only in an unrated game outside a tournament.")
NO_GIFTS = gettext_lazy("Time can be given only in an unrated game outside a tournament.")


def takeback(draft: Draft, color: Color) -> None:
    """Agree to the opponent's request for a takeback, or else make one. A repeat does nothing."""
    state = draft.state
    if state.takeback is color.other:
        draft.add(events.TakenBack(draft.at, color, _standing_without(state, color.other)))
    elif state.takeback is None:
        _check_may_begin(state, color, NO_TAKEBACKS)
        if _standing_without(state, color) < 2:
            raise Refusal(Code.TOO_SOON, gettext("Each side’s first move cannot be taken back."))
        if state.side(color).asked_at_ply == len(state.moves):
            raise Refusal(Code.TOO_SOON, gettext("You can ask again after the next move."))
        draft.add(events.TakebackAsked(draft.at, color))


def decline_takeback(draft: Draft, color: Color) -> None:
    """Decline the opponent's request for a takeback, if there is one."""
    _check_is_friendly(draft.state, NO_TAKEBACKS)
    if draft.state.takeback is color.other:
        draft.add(events.TakebackDeclined(draft.at, color))


def give_time(draft: Draft, color: Color) -> None:
    """Add time to the opponent's clock."""
    _check_may_begin(draft.state, color, NO_GIFTS)
    if not draft.state.under_way:
        raise Refusal(Code.TOO_SOON, gettext("Time can be given once both sides have moved."))
    draft.add(events.TimeGiven(draft.at, color, GIFT_MS))


def is_outdated(state: State, move: Move) -> bool:
    """Say whether a move was sent before its sender knew of the latest takeback."""
    return move.seen is not None and move.seen < state.taken_back_at


def _standing_without(state: State, asker: Color) -> int:
    """Return how many moves stand without the asker's last one, and any reply to it."""
    return len(state.moves) - (2 if state.turn is asker else 1)


def _check_is_friendly(state: State, refusal: Text) -> None:
    if not state.terms.friendly:
        raise Refusal(Code.FORBIDDEN, refusal)


def _check_may_begin(state: State, color: Color, refusal: Text) -> None:
    _check_is_friendly(state, refusal)
    if state.side(color).favors >= MAX_FAVORS:
        message = gettext(
            "You can ask for a takeback or give time only %(max_favors)s times in a game.",
            max_favors=MAX_FAVORS,
        )
        raise Refusal(Code.FORBIDDEN, message)
