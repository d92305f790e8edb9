"""Describes a game's log in words, so that an admin can settle a complaint about it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import assert_never

from games import log, rules
from games.rules import events
from games.rules.terms import Color, Reason

MINUTES_SHOWN_AS_HOURS = 600
_NOTABLE = (
    events.Dropped,
    events.CountdownStarted,
    events.CountdownStopped,
    events.Paused,
    events.Extended,
    events.Resumed,
)


@dataclass(frozen=True)
class Line:
    """Describes one event, with White's and Black's clocks after it."""

    at: datetime
    color: Color | None
    text: str
    clocks: tuple[str, str]
    notable: bool  # It bears on whether somebody was at the board.


def timeline(game: str) -> Iterator[Line]:
    """Yield a line for each event in the log of the game with this id."""
    state = None
    for event in log.read(game):
        if isinstance(event, events.Started):
            before = state = rules.begin(event)
        else:
            assert state is not None
            before, state = state, rules.apply(state, event)
        color = before.turn if isinstance(event, events.Moved) else getattr(event, "color", None)
        at = event.start if isinstance(event, events.Paused) else event.at
        white, black = (_format_clock(state.time_left(side, event.at)) for side in Color)
        yield Line(
            datetime.fromtimestamp(at / 1000, UTC),
            color,
            _describe(event, before, state),
            (white, black),
            isinstance(event, _NOTABLE) or _is_extra_connection(event, before),
        )


def _is_extra_connection(event: events.Event, before: rules.State) -> bool:
    """Say whether the event is a join by a player who already had a connection."""
    return isinstance(event, events.Joined) and bool(before.side(event.color).links)


def _describe(event: events.Event, before: rules.State, after: rules.State) -> str:
    match event:
        case events.Started(terms=terms):
            return f"The game starts from {terms.fen}." if terms.fen else "The game starts."
        case events.Moved(san=san):
            dots = "." if before.turn is Color.WHITE else "…"
            return f"{before.position.board.fullmove_number}{dots} {san}"
        case events.Offered():
            return "Offers a draw."
        case events.Declined():
            return "Declines the draw."
        case events.TakebackAsked():
            return "Asks for a takeback."
        case events.TakebackDeclined():
            return "Declines the takeback."
        case events.TakenBack(ply=ply):
            return f"Agrees to take back {' '.join(move.san for move in before.moves[ply:])}."
        case events.TimeGiven(amount=amount):
            return f"Gives the opponent {_seconds(amount)}."
        case events.Joined(color=color):
            if before.side(color).links:
                return "Connects again: in another tab, or after a drop that is not yet noticed."
            return "Comes to the board."
        case events.Dropped(color=color) if after.side(color).links:
            return "One connection ends, and another stays."
        case events.Dropped():
            return "Their last connection ends."
        case events.Reloaded():
            return "Asks for the game's page."
        case events.CountdownStarted(until=until, reason=reason):
            how = "Is away" if reason is Reason.DISCONNECTED else "Closed the tab"
            return f"{how}, with {_seconds(until - event.at)} to return."
        case events.CountdownStopped():
            return "Is back in time."
        case events.Paused(lasted=lasted):
            return f"The server is out of service for {_seconds(lasted)}. The clocks stop."
        case events.Extended(by=by):
            return f"The server was out of service, so the deadline moves by {_seconds(by)}."
        case events.Delayed():
            return "The server was slow to store that move, so the reply's time starts now."
        case events.Resumed():
            return "Both are at the board, and the clocks run again."
        case events.Ended(result=result, reason=reason):
            return f"The game ends: {result or 'no result'}, {reason.replace('_', ' ')}."
        case _:
            assert_never(event)


def _seconds(milliseconds: int) -> str:
    return f"{round(milliseconds / 1000, 1):g} s"


def _format_clock(milliseconds: int) -> str:
    minutes, tenths = divmod(milliseconds // 100, 600)
    if minutes >= MINUTES_SHOWN_AS_HOURS:
        return f"{minutes // 60} h {minutes % 60} min"
    return f"{minutes}:{tenths / 10:04.1f}"
