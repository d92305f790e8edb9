"""Applies what players may grant each other in a friendly game: takebacks and extra time."""

from chessdada.refusal import Code, Refusal
from games.rules import events
from games.rules.commands import Move
from games.rules.draft import Draft
from games.rules.state import State
from games.rules.terms import GIFT_MS, MAX_FAVORS, Color


def takeback(draft: Draft, color: Color) -> None:
    """Agree to the opponent's request for a takeback, or else make one. A repeat does nothing."""
    state = draft.state
    if state.takeback is color.other:
        draft.add(events.TakenBack(draft.at, color, _standing_without(state, color.other)))
    elif state.takeback is None:
        _check_may_begin(state, color, "Moves can be taken back")
        if _standing_without(state, color) < 2:
            raise Refusal(Code.TOO_SOON, "Each side's first move cannot be taken back.")
        if state.side(color).asked_at_ply == len(state.moves):
            raise Refusal(Code.TOO_SOON, "You can ask again after the next move.")
        draft.add(events.TakebackAsked(draft.at, color))


def decline_takeback(draft: Draft, color: Color) -> None:
    """Decline the opponent's request for a takeback, if there is one."""
    _check_is_friendly(draft.state, "Moves can be taken back")
    if draft.state.takeback is color.other:
        draft.add(events.TakebackDeclined(draft.at, color))


def give_time(draft: Draft, color: Color) -> None:
    """Add time to the opponent's clock."""
    _check_may_begin(draft.state, color, "Time can be given")
    if not draft.state.under_way:
        raise Refusal(Code.TOO_SOON, "Time can be given once both sides have moved.")
    draft.add(events.TimeGiven(draft.at, color, GIFT_MS))


def is_outdated(state: State, move: Move) -> bool:
    """Say whether a move was sent before its sender knew of the latest takeback."""
    return move.seen is not None and move.seen < state.taken_back_at


def _standing_without(state: State, asker: Color) -> int:
    """Return how many moves stand without the asker's last one, and any reply to it."""
    return len(state.moves) - (2 if state.turn is asker else 1)


def _check_is_friendly(state: State, what: str) -> None:
    if not state.terms.friendly:
        raise Refusal(Code.FORBIDDEN, f"{what} only in an unrated game outside a tournament.")


def _check_may_begin(state: State, color: Color, what: str) -> None:
    _check_is_friendly(state, what)
    if state.side(color).favors >= MAX_FAVORS:
        message = f"You can ask for a takeback or give time only {MAX_FAVORS} times in a game."
        raise Refusal(Code.FORBIDDEN, message)
