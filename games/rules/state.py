"""Defines a game's state, and how each event changes it."""

from collections.abc import Iterable
from functools import reduce
from typing import Any, assert_never

from msgspec import Struct
from msgspec.structs import replace

from games.rules import events
from games.rules.commands import Link
from games.rules.position import Position
from games.rules.terms import REFUND_QUOTA_MS, Color, Terms


class Gift(Struct, frozen=True):
    """Time that was given while `ply` moves stood. The readings of later moves include it."""

    ply: int
    amount: int


class Side(Struct, frozen=True):
    """Holds one player's clock, lag quota and connections."""

    left: int  # on the clock, as it stood at the state's `since`
    quota: int = REFUND_QUOTA_MS
    links: frozenset[Link] = frozenset()  # the player is at the board while there is one
    offered_at_ply: int | None = None
    asked_at_ply: int | None = None  # when they last asked for a takeback
    favors: int = 0  # their requests for a takeback, and their gifts of time
    gifts: tuple[Gift, ...] = ()  # the time that they have been given
    reloaded_at: int | None = None
    joins: int = 0
    joined_at: int = 0


class Pause(Struct, frozen=True):
    """Holds the total length of the outages behind a pause, and who has been back since."""

    outage_time: int
    returned: frozenset[Color]


class State(Struct, frozen=True):
    """Holds everything that the rules know about a game after its latest event."""

    terms: Terms
    position: Position
    white: Side
    black: Side
    at: int  # of the latest event
    since: int  # when the clock, or the first-move limit, began to run
    first_move: int  # what remained of the first-move limit at `since`
    outage: int  # the latest that the game has taken account of
    seq: int = 0
    moves: tuple[events.Moved, ...] = ()
    draw_offer: Color | None = None
    takeback: Color | None = None  # who has asked for one
    taken_back_at: int = 0  # the `seq` of the latest takeback
    countdowns: tuple[events.CountdownStarted, ...] = ()  # in the order that players went
    pause: Pause | None = None
    ending: events.Ended | None = None

    @property
    def turn(self) -> Color:
        return self.position.turn

    @property
    def under_way(self) -> bool:
        """Whether both sides have moved. Until then no clock runs, and the game can be aborted."""
        return len(self.moves) >= 2

    @property
    def running(self) -> Color | None:
        """The side whose clock is running, if either is."""
        return self.turn if self.under_way and not self.pause and not self.ending else None

    @property
    def move_by(self) -> int | None:
        """When the side to move runs out of time, on their clock or for a first move."""
        if self.pause or self.ending:
            return None
        return self.since + (self.side(self.turn).left if self.under_way else self.first_move)

    def side(self, color: Color) -> Side:
        return self.white if color is Color.WHITE else self.black

    def countdown(self, color: Color) -> events.CountdownStarted | None:
        """Return the countdown that is running for an absent player, if there is one."""
        return next((each for each in self.countdowns if each.color is color), None)

    def time_left(self, color: Color, now: int) -> int:
        """Return the time on a player's clock at `now`."""
        used = max(0, now - self.since) if color is self.running else 0
        return max(0, self.side(color).left - used)

    def first_move_left(self, now: int) -> int | None:
        """Return the time left for a first move at `now`, or None if no first move is awaited."""
        if self.under_way or self.ending:
            return None
        return max(0, self.first_move - (0 if self.pause else max(0, now - self.since)))


def begin(started: events.Started) -> State:
    """Return the state at the start of a game."""
    side = Side(started.terms.initial)
    return State(
        started.terms,
        Position.of(started.terms.fen),
        white=side,
        black=side,
        at=started.at,
        since=started.at,
        first_move=started.terms.first_move,
        outage=started.outage,
    )


def replay(log: Iterable[events.Event]) -> State:
    """Rebuild a game's state from its whole log."""
    started, *rest = log
    assert isinstance(started, events.Started)
    return reduce(apply, rest, begin(started))


def apply(state: State, event: events.Event, position: Position | None = None) -> State:
    """Return the state after an event. Pass a move's resulting `position` if it is known."""
    return replace(_changed(state, event, position), seq=state.seq + 1, at=event.at)


def _changed(state: State, event: events.Event, position: Position | None) -> State:
    match event:
        case events.Moved():
            return _moved(state, event, position or state.position.after(event.uci))
        case events.Offered(color=color):
            state = _with_side(state, color, offered_at_ply=len(state.moves))
            return replace(state, draw_offer=color)
        case events.Declined():
            return replace(state, draw_offer=None)
        case events.TakebackAsked(color=color):
            favors = state.side(color).favors + 1
            state = _with_side(state, color, asked_at_ply=len(state.moves), favors=favors)
            return replace(state, takeback=color)
        case events.TakebackDeclined():
            return replace(state, takeback=None)
        case events.TakenBack():
            return _taken_back(state, event)
        case events.TimeGiven(color=color, amount=amount):
            state = _with_side(state, color, favors=state.side(color).favors + 1)
            receiver = state.side(color.other)
            gifts = (*receiver.gifts, Gift(len(state.moves), amount))
            return _with_side(state, color.other, left=receiver.left + amount, gifts=gifts)
        case events.Joined(color=color, link=link):
            links, joins = state.side(color).links | {link}, state.side(color).joins + 1
            state = _with_side(
                state, color, links=links, reloaded_at=None, joins=joins, joined_at=event.at
            )
            pause = state.pause and replace(state.pause, returned=state.pause.returned | {color})
            return replace(state, pause=pause)
        case events.Dropped(color=color, link=link):
            return _with_side(state, color, links=state.side(color).links - {link})
        case events.Reloaded(color=color):
            return _with_side(state, color, reloaded_at=event.at)
        case events.CountdownStarted(color=color):
            return replace(state, countdowns=(*_countdowns_except(state, color), event))
        case events.CountdownStopped(color=color):
            return replace(state, countdowns=_countdowns_except(state, color))
        case events.Paused():
            return _paused(state, event)
        case events.Extended(outage=outage, by=by):
            return replace(state, since=state.since + by, outage=outage)
        case events.Delayed():
            return replace(state, since=event.at)
        case events.Resumed():
            return replace(state, pause=None, since=event.at)
        case events.Ended():
            state = _charge_clock(state, event.at)
            return replace(
                state, ending=event, draw_offer=None, takeback=None, countdowns=(), pause=None
            )
        case events.Started():
            raise ValueError("A game starts only once.")
        case _:
            assert_never(event)


def _moved(state: State, move: events.Moved, position: Position) -> State:
    return replace(
        _with_side(state, state.turn, left=move.left, quota=move.quota),
        position=position,
        moves=(*state.moves, move),
        since=move.at,
        first_move=state.terms.first_move,
        # An offer stands until the player who was offered it moves.
        draw_offer=state.draw_offer if state.draw_offer is state.turn else None,
        takeback=None,
    )


def _taken_back(state: State, event: events.TakenBack) -> State:
    """Keep the moves that stand, and set each clock to what its player's last one left.

    Any time that a player was given after that move is added again.
    """
    moves = state.moves[: event.ply]
    position = reduce(Position.after, (move.uci for move in moves), Position.of(state.terms.fen))
    for color, ply in ((position.turn, event.ply - 1), (position.turn.other, event.ply)):
        gifts = tuple(
            Gift(min(gift.ply, event.ply), gift.amount) for gift in state.side(color).gifts
        )
        left = moves[ply - 1].left + sum(gift.amount for gift in gifts if gift.ply >= ply)
        offered = state.side(color).offered_at_ply
        offered = offered and min(offered, event.ply)
        state = _with_side(
            state, color, left=left, gifts=gifts, offered_at_ply=offered, asked_at_ply=None
        )
    return replace(
        state,
        position=position,
        moves=moves,
        since=event.at,
        draw_offer=None,
        takeback=None,
        taken_back_at=state.seq + 1,
    )


def _paused(state: State, event: events.Paused) -> State:
    """Stop the clocks as of the outage's start, and drop the connections that it lost."""
    state = _charge_clock(state, event.start)
    for color in Color:
        # The clock may have been set back, so the next join does not wait.
        state = _with_side(state, color, links=state.side(color).links - event.lost, joined_at=0)
    pause = Pause(
        outage_time=event.lasted + (state.pause.outage_time if state.pause else 0),
        returned=frozenset(color for color in Color if state.side(color).links),
    )
    return replace(state, pause=pause, countdowns=(), outage=event.outage)


def _charge_clock(state: State, at: int) -> State:
    """Deduct the time used up to `at` from the running clock or the first-move limit."""
    first_move = state.first_move_left(at) or 0
    state = _with_side(state, state.turn, left=state.time_left(state.turn, at))
    return replace(state, since=at, first_move=first_move)


def _with_side(state: State, color: Color, **changes: Any) -> State:
    return replace(state, **{color.value: replace(state.side(color), **changes)})


def _countdowns_except(state: State, color: Color) -> tuple[events.CountdownStarted, ...]:
    return tuple(each for each in state.countdowns if each.color is not color)
