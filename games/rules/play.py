"""Applies moves, with their cost on the clock, and draw offers."""

from chessdada.refusal import Code, Refusal
from chessdada.words import gettext, ngettext
from games.rules import attendance, deadlines, events
from games.rules.commands import Move
from games.rules.draft import Draft
from games.rules.state import State
from games.rules.terms import (
    MAX_REFUND_MS,
    PLIES_BETWEEN_OFFERS,
    QUOTA_PER_MOVE_MS,
    REFUND_QUOTA_MS,
    Color,
    Reason,
)

_CASTLING_ONTO_THE_ROOK = {"e1h1": "e1g1", "e1a1": "e1c1", "e8h8": "e8g8", "e8a8": "e8c8"}


def already_stands(state: State, move: Move) -> bool:
    """Say whether a move repeats one that the same player has already made at that ply."""
    to_move = move.color is state.turn
    ply = len(state.moves) - to_move if move.ply is None else move.ply
    if not (1 <= ply <= len(state.moves) and (len(state.moves) - ply) % 2 == to_move):
        return False
    stood = state.moves[ply - 1]
    castled = stood.san.startswith("O-O") and _CASTLING_ONTO_THE_ROOK.get(move.uci) == stood.uci
    return castled or move.uci == stood.uci


def move(draft: Draft, command: Move) -> None:
    """Play a move, charge its time less any lag refund, and end the game if the position does.

    It raises a refusal for a move that is out of turn, illegal or too late. A late move also adds
    the loss or draw on time to the draft.
    """
    state = draft.state
    if command.color is not state.turn:
        raise Refusal(Code.NOT_YOUR_TURN, gettext("It is not your turn."))
    if command.ply not in (len(state.moves) + 1, None):
        raise Refusal(Code.WRONG_PLY, f"The next ply is {len(state.moves) + 1}.")
    legal = state.position.legal(command.uci)

    side = state.side(command.color)
    left, quota = side.left, side.quota
    if state.running:
        took = max(0, draft.now - state.since)
        refund = min(command.round_trip, MAX_REFUND_MS, took, quota)
        left -= took - refund
        quota = min(REFUND_QUOTA_MS, quota - refund + QUOTA_PER_MOVE_MS)
        if left <= 0:
            draft.add(deadlines.flag(state, draft.at, draft.cannot_mate))
            raise Refusal(Code.GAME_OVER, gettext("Your time ran out before that move arrived."))
    if state.under_way:
        left = state.terms.clock_after_move(left)

    if command.link:
        attendance.join(draft, command.color, command.link)
    else:
        attendance.restart_grace_after_move(draft, command.color)
    san, position = state.position.play(legal)
    draft.add(events.Moved(draft.at, legal.uci(), san, left, quota), position)
    if reason := draft.state.position.ending():
        result = command.color.wins if reason is Reason.CHECKMATE else "1/2-1/2"
        draft.add(events.Ended(draft.at, result, reason))
    elif draft.state.under_way and not state.under_way:
        attendance.start_grace_for_absent(draft)


def draw(draft: Draft, color: Color) -> None:
    """Accept the opponent's offer of a draw, or else make one. Repeating an offer does nothing."""
    state, offered = draft.state, draft.state.side(color).offered_at_ply
    if state.draw_offer is color:
        return
    if state.draw_offer is color.other:
        if color is state.running and not state.time_left(color, draft.now):
            # The flag is called late only for the sake of a move that a lag refund might save.
            draft.add(deadlines.flag(state, draft.at, draft.cannot_mate))
            raise Refusal(Code.GAME_OVER, gettext("Your time ran out before that arrived."))
        draft.add(events.Ended(draft.at, "1/2-1/2", Reason.AGREEMENT))
    elif not state.under_way:
        raise Refusal(Code.TOO_SOON, gettext("A draw can be offered once both sides have moved."))
    elif offered is not None and (wait := offered + PLIES_BETWEEN_OFFERS - len(state.moves)) > 0:
        raise Refusal(
            Code.TOO_SOON,
            ngettext(
                "You can offer a draw again after %(count)s more half-move.",
                "You can offer a draw again after %(count)s more half-moves.",
                wait,
            ),
        )
    else:
        draft.add(events.Offered(draft.at, color))


def decline(draft: Draft, color: Color) -> None:
    """Decline the opponent's offer of a draw, if there is one."""
    if draft.state.draw_offer is color.other:
        draft.add(events.Declined(draft.at, color))
