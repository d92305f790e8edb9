"""Describes a game's log in words, so that an admin can settle a complaint about it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import assert_never

from django.template.defaultfilters import floatformat

from chessdada.words import gettext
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
            return (
                gettext("The game starts from %(fen)s.", fen=terms.fen)
                if terms.fen
                else gettext("The game starts.")
            )
        case events.Moved(san=san):
            dots = "." if before.turn is Color.WHITE else "…"
            return f"{before.position.board.fullmove_number}{dots} {san}"
        case events.Offered():
            return gettext("Offers a draw.")
        case events.Declined():
            return gettext("Declines the draw.")
        case events.TakebackAsked():
            return gettext("Asks for a takeback.")
        case events.TakebackDeclined():
            return gettext("Declines the takeback.")
        case events.TakenBack(ply=ply):
            moves = " ".join(move.san for move in before.moves[ply:])
            return gettext("Agrees to take back %(moves)s.", moves=moves)
        case events.TimeGiven(amount=amount):
            return gettext("Gives the opponent %(amount)s.", amount=_seconds(amount))
        case events.Joined(color=color):
            if before.side(color).links:
                return gettext(
                    "Connects again: in another tab, or after a drop that is not yet noticed."
                )
            return gettext("Comes to the board.")
        case events.Dropped(color=color) if after.side(color).links:
            return gettext("One connection ends, and another stays.")
        case events.Dropped():
            return gettext("Their last connection ends.")
        case events.Reloaded():
            return gettext("Asks for the game’s page.")
        case events.CountdownStarted(until=until, reason=reason):
            time = _seconds(until - event.at)
            if reason is Reason.DISCONNECTED:
                return gettext("Is away, with %(time)s to return.", time=time)
            return gettext("Closed the tab, with %(time)s to return.", time=time)
        case events.CountdownStopped():
            return gettext("Is back in time.")
        case events.Paused(lasted=lasted):
            return gettext(
                "The server is out of service for %(lasted)s. The clocks stop.",
                lasted=_seconds(lasted),
            )
        case events.Extended(by=by):
            return gettext(
                "The server was out of service, so the deadline moves by %(by)s.", by=_seconds(by)
            )
        case events.Delayed():
            return gettext(
                "The server was slow to store that move, so the reply’s time starts now."
            )
        case events.Resumed():
            return gettext("Both are at the board, and the clocks run again.")
        case events.Ended(result=result, reason=reason):
            score, why = result or gettext("no result"), reason.label
            return gettext("The game ends: %(score)s, %(why)s.", score=score, why=why)
        case _:
            assert_never(event)


def _seconds(milliseconds: int) -> str:
    return f"{floatformat(milliseconds / 1000)} s"


def _format_clock(milliseconds: int) -> str:
    minutes, tenths = divmod(milliseconds // 100, 600)
    if minutes >= MINUTES_SHOWN_AS_HOURS:
        return f"{minutes // 60} h {minutes % 60} min"
    return f"{minutes}:{tenths / 10:04.1f}"
