"""Works out how and when a game will end if nobody does anything."""

from msgspec import Struct

from games.rules.events import CountdownStarted, Ended
from games.rules.state import State
from games.rules.terms import LONG_OUTAGE_MS, MAX_REFUND_MS, Color, Reason


class _Limit(Struct):
    """A clock, a first-move limit or a countdown, with when it runs out and when it is enforced."""

    runs_out: int
    enforced_at: int
    countdown: CountdownStarted | None = None


def next_deadline(state: State) -> int | None:
    """Return the time at which the game ends if nothing happens, or None if there is none."""
    limit = _first_limit(state)
    return limit.enforced_at if limit else None


def overdue(state: State, now: int, cannot_mate: bool) -> Ended | None:
    """Return the game's ending if a deadline has passed by `now`, and otherwise None."""
    limit = _first_limit(state)
    if limit is None or now < limit.enforced_at:
        return None
    at = max(limit.enforced_at, state.at)
    if limit.countdown:
        return _ending_for_absence(state, limit.countdown, at)
    if state.under_way:
        return flag(state, at, cannot_mate)
    return forfeit(state, state.turn, Reason.ABORTED, at)


def flag(state: State, at: int, cannot_mate: bool) -> Ended:
    """Return the ending for the side to move running out of time.

    It is a loss, unless the opponent lacks the material to mate or `cannot_mate` says that it is
    proved impossible. Then it is a draw.
    """
    opponent = state.turn.other
    drawn = cannot_mate or state.position.lacks_material(opponent)
    return Ended(at, "1/2-1/2" if drawn else opponent.wins, Reason.TIMEOUT)


def forfeit(state: State, loser: Color, reason: Reason, at: int) -> Ended:
    """Return a loss for `loser` whatever the position, or an abort if play is not under way.

    An `ABORTED` reason always gives an abort.
    """
    if reason is Reason.ABORTED or not state.under_way:
        return Ended(at, None, Reason.ABORTED, aborted_by=None if state.pause else loser)
    return Ended(at, loser.other.wins, reason)


def _first_limit(state: State) -> _Limit | None:
    """Return the limit that runs out first, if any is running."""
    first = None
    if (move_by := state.move_by) is not None:
        # A flag is called late, to let a move arrive whose refund would save it.
        first = _Limit(move_by, move_by + (MAX_REFUND_MS if state.under_way else 0))
    for countdown in state.countdowns:
        if first is None or countdown.until < first.runs_out:
            first = _Limit(countdown.until, countdown.until, countdown)
    return first


def _ending_for_absence(state: State, countdown: CountdownStarted, at: int) -> Ended:
    """Return the ending for a player whose countdown has run out."""
    pause = state.pause
    # After an outage, a player loses only to an opponent who came back, and only if it was short.
    if pause and (
        pause.outage_time >= LONG_OUTAGE_MS or countdown.color.other not in pause.returned
    ):
        return Ended(at, None, Reason.ABORTED)
    return forfeit(state, countdown.color, countdown.reason, at)
