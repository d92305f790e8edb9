"""Turns a state, a command and the time into events or a refusal."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, assert_never

from msgspec.structs import replace

from chessdada.refusal import Code, Refusal
from chessdada.words import gettext
from games.rules import attendance, commands, deadlines, events, favors, play
from games.rules.draft import Draft, Step
from games.rules.state import State
from games.rules.terms import SLOW_STORE_MS, Color, Reason


class ServerFacts(NamedTuple):
    """Holds what the servers know and the game's log does not. It applies before any command."""

    outages: Sequence[attendance.Outage] = ()  # those newer than the state's, oldest first
    has_lapsed: Callable[[int], bool] = lambda lease: False
    announced_at: int | None = None  # when the last move was announced, if later than it was made
    cannot_mate: bool = False  # it is proved that the side not on move can never mate
    decided_until: int | None = None  # Commands that arrived after this may not be decided yet.


class Decision(NamedTuple):
    """Holds the steps to store for a command, and its refusal if it was refused.

    There can be both: a late move is refused, and the flag is still called.
    """

    steps: list[Step]
    refusal: Refusal | None

    @property
    def wins_on_time(self) -> bool:
        """Whether this decision ends the game with a win on time.

        If so, the caller should try to prove `cannot_mate`, which is too slow to do here.
        """
        ending = self.steps[-1].state.ending if self.steps else None
        return ending is not None and ending.reason is Reason.TIMEOUT and ending.result != "1/2-1/2"


NO_FACTS = ServerFacts()


def decide(
    state: State, command: commands.Command, now: int, facts: ServerFacts = NO_FACTS
) -> Decision:
    """Decide what a command does to a game at the time `now`.

    The facts and any deadline that has passed are applied first. A refusal is returned, not raised.
    """
    if facts.announced_at is not None and isinstance(command, commands.Move) and not facts.outages:
        # A move's event records the clock, so a delay before it needs no event of its own.
        excused = replace(state, since=max(facts.announced_at, state.since))
        decision = decide(excused, command, now, facts._replace(announced_at=None))
        if any(isinstance(event, events.Moved) for event, _ in decision.steps):
            return decision
    draft = Draft(state, now, facts.cannot_mate)
    if not state.ending:
        _apply_facts(draft, facts)
    try:
        if draft.state.ending:
            _refuse_unless_harmless(draft.state, command)
        else:
            _apply_command(draft, command)
    except Refusal as refusal:
        return Decision(draft.steps, refusal)
    return Decision(draft.steps, None)


def is_worth_storing(state: State, announced_at: int) -> bool:
    """Say whether a late announcement gets an event, or only counts when the reply is charged."""
    return (
        announced_at - state.since > SLOW_STORE_MS and announced_at >= state.at and not state.pause
    )


def _apply_facts(draft: Draft, facts: ServerFacts) -> None:
    """Add the events for a late announcement, outages, a passed deadline and lost connections."""
    state = draft.state
    lost = [
        (color, link)
        for color, side in ((Color.WHITE, state.white), (Color.BLACK, state.black))
        for link in side.links
        if facts.has_lapsed(link.lease)
    ]
    if facts.announced_at is not None and is_worth_storing(state, facts.announced_at):
        told = min([facts.announced_at, *(outage.start for outage in facts.outages)])
        draft.add(events.Delayed(max(told, state.at)))
    if facts.outages:
        attendance.allow_for(draft, facts.outages, frozenset(link for _, link in lost))
    decided_until = (
        draft.now if facts.decided_until is None else min(draft.now, facts.decided_until)
    )
    if ending := deadlines.overdue(draft.state, decided_until, draft.cannot_mate):
        draft.add(ending)
        return
    for color, link in lost if state.turn is Color.WHITE else reversed(lost):
        attendance.drop(draft, color, link, leaving=False)


def _refuse_unless_harmless(state: State, command: commands.Command) -> None:
    """Refuse a command to a finished game, unless it is a repeated move or asks for nothing."""
    match command:
        case commands.Join() | commands.Drop() | commands.Reload() | commands.Tick():
            pass
        case commands.CallOff():
            pass
        case commands.Move() if play.already_stands(state, command):
            pass
        case _:
            raise Refusal(Code.GAME_OVER, gettext("The game is over."))


def _apply_command(draft: Draft, command: commands.Command) -> None:
    """Add the events for a command to a live game, or raise a refusal."""
    match command:
        case commands.Move() if favors.is_outdated(draft.state, command):
            raise Refusal(Code.WRONG_PLY, gettext("That move was sent before the last takeback."))
        case commands.Move() if play.already_stands(draft.state, command):
            if command.link:
                attendance.join_if_allowed(draft, command.color, command.link)
        case commands.Move():
            play.move(draft, command)
        case commands.Resign(color):
            draft.add(deadlines.forfeit(draft.state, color, Reason.RESIGNATION, draft.at))
        case commands.Abort() if draft.state.under_way:
            raise Refusal(
                Code.FORBIDDEN, gettext("Both sides have moved, so it is too late to abort.")
            )
        case commands.Abort(color):
            draft.add(deadlines.forfeit(draft.state, color, Reason.ABORTED, draft.at))
        case commands.Leave(color):
            draft.add(deadlines.forfeit(draft.state, color, Reason.LEFT, draft.at))
        case commands.Draw(color):
            play.draw(draft, color)
        case commands.Decline(color):
            play.decline(draft, color)
        case commands.Takeback(color):
            favors.takeback(draft, color)
        case commands.DeclineTakeback(color):
            favors.decline_takeback(draft, color)
        case commands.GiveTime(color):
            favors.give_time(draft, color)
        case commands.Join(color, link):
            attendance.join_if_allowed(draft, color, link)
        case commands.Drop(color, link, leaving):
            attendance.drop(draft, color, link, leaving)
        case commands.Reload(color):
            attendance.reload(draft, color)
        case commands.CallOff():
            draft.add(events.Ended(draft.at, None, Reason.ABORTED))
        case commands.Tick():
            pass
        case _:
            assert_never(command)
