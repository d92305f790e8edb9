"""How a game will end if nobody does anything, and when."""

from msgspec import Struct

from games.rules.events import CountdownStarted, Ended
from games.rules.state import State
from games.rules.terms import LONG_OUTAGE_MS, MAX_REFUND_MS, Color, Reason


class _Limit(Struct):
    runs_out: int
    called: int
    countdown: CountdownStarted | None = None


def next_deadline(state: State) -> int | None:
    limit = _first_limit(state)
    return limit.called if limit else None


def overdue(state: State, now: int, cannot_mate: bool) -> Ended | None:
    limit = _first_limit(state)
    if limit is None or now < limit.called:
        return None
    at = max(limit.called, state.at)
    if limit.countdown:
        return _stayed_away(state, limit.countdown, at)
    if state.under_way:
        return flag(state, at, cannot_mate)
    return forfeit(state, state.turn, Reason.ABORTED, at)


def flag(state: State, at: int, cannot_mate: bool) -> Ended:
    """A loss, unless the opponent cannot mate: by a proof that is passed in, or by material."""
    opponent = state.turn.other
    drawn = cannot_mate or state.position.lacks_material(opponent)
    return Ended(at, "1/2-1/2" if drawn else opponent.wins, Reason.TIMEOUT)


def forfeit(state: State, loser: Color, reason: Reason, at: int) -> Ended:
    """A loss whatever is on the board, or an abort if the game is not under way."""
    if reason is Reason.ABORTED or not state.under_way:
        return Ended(at, None, Reason.ABORTED, aborted_by=None if state.pause else loser)
    return Ended(at, loser.other.wins, reason)


def _first_limit(state: State) -> _Limit | None:
    first = None
    if running := state.running:
        runs_out = state.since + state.side(running).left
        # The flag is called late, to let a move arrive whose refund would save it.
        first = _Limit(runs_out, runs_out + MAX_REFUND_MS)
    elif not state.pause and not state.ending:
        first = _Limit(state.since + state.first_move, state.since + state.first_move)
    for countdown in state.countdowns:
        if first is None or countdown.until < first.runs_out:
            first = _Limit(countdown.until, countdown.until, countdown)
    return first


def _stayed_away(state: State, countdown: CountdownStarted, at: int) -> Ended:
    pause = state.pause
    # After an outage, a player loses only to an opponent who came back, and only if it was short.
    if pause and (
        pause.outage_time >= LONG_OUTAGE_MS or countdown.color.other not in pause.returned
    ):
        return Ended(at, None, Reason.ABORTED)
    return forfeit(state, countdown.color, countdown.reason, at)
