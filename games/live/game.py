"""A game that this process holds in memory."""

import asyncio

from chessdada.live.models import Outage
from chessdada.live.process.clock import Timer
from chessdada.words import gettext
from games import rules
from games.models import Game
from games.rules.terms import Color


class LiveGame:
    """Only the `Referee` changes its `row` and `state`, which are there once it is `loaded`."""

    row: Game
    state: rules.State

    def __init__(self, id: str) -> None:
        self.id = id
        self.loaded = False
        self.holders = 0  # the connections that follow it, and the commands in line for its lock
        self.lock = asyncio.Lock()
        self.timer: Timer | None = None
        self.timer_at = 0
        self.announced_at: int | None = None  # when the last move was announced, if that was late
        self.unstored_since: int | None = None  # when a move came that could not be stored
        self.other_processes: set[str] = set()  # the addresses of those that have it too
        self.asked_at = 0.0  # when they were asked to say so, by `time.monotonic`

    @property
    def owes_a_delay(self) -> bool:
        """Whether the last move was announced so late that the log must be told of it."""
        return self.announced_at is not None and rules.is_worth_storing(
            self.state, self.announced_at
        )

    @property
    def was_aborted(self) -> bool:
        return self.state.ending is not None and not self.state.ending.result

    def unstored_move(self, now: int) -> list[Outage]:
        """Return the time since a move failed to be stored, which is an outage for this game."""
        since = self.unstored_since
        return [] if since is None else [Outage(self.state.outage, since, now)]

    def color_of(self, player: int) -> Color:
        """Return a player's color, or refuse anyone who is not playing."""
        color = self.row.color_of(player)
        if color is None:
            raise self.row.refusal_of_an_outsider(gettext("You are not playing in this game."))
        return color
