"""Collects the events of a decision while it is being made."""

from typing import NamedTuple

from games.rules.events import Event
from games.rules.position import Position
from games.rules.state import State, apply


class Step(NamedTuple):
    """An event, and the state that it leads to."""

    event: Event
    state: State


class Draft:
    """Holds the steps decided so far, and the state after the last of them."""

    def __init__(self, state: State, now: int, cannot_mate: bool) -> None:
        self.state = state
        self.now = now
        self.cannot_mate = cannot_mate  # See `ServerFacts.cannot_mate`.
        self.steps: list[Step] = []

    @property
    def at(self) -> int:
        """The time for the next event, which is never before that of the last one.

        A command that waited in a queue may have arrived before the last event.
        """
        return max(self.now, self.state.at)

    def add(self, event: Event, position: Position | None = None) -> None:
        """Apply an event and record the step. Pass a move's resulting `position` if it is known."""
        self.state = apply(self.state, event, position)
        self.steps.append(Step(event, self.state))
