"""The events that a decision has produced so far, each with the state that it leads to."""

from typing import NamedTuple

from games.rules.events import Event
from games.rules.position import Position
from games.rules.state import State, apply


class Step(NamedTuple):
    event: Event
    state: State


class Draft:
    def __init__(self, state: State, now: int, cannot_mate: bool) -> None:
        self.state = state
        self.now = now
        self.cannot_mate = cannot_mate  # as in the news
        self.steps: list[Step] = []

    @property
    def at(self) -> int:
        """The time for the next event. A command that waited its turn may predate the last."""
        return max(self.now, self.state.at)

    def add(self, event: Event, position: Position | None = None) -> None:
        self.state = apply(self.state, event, position)
        self.steps.append(Step(event, self.state))
