"""Turns a state, a command and the time into events or a refusal."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, assert_never

from msgspec.structs import replace

from chessdada.refusal import Code, Refusal
from games.rules import attendance, commands, deadlines, events, play
from games.rules.draft import Draft, Step
from games.rules.state import State
from games.rules.terms import SLOW_STORE_MS, Color, Reason


class Outage(Protocol):
    @property
    def id(self) -> int: ...
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


class News(NamedTuple):
    """What the servers know and a game's log does not, taken account of before anything else."""

    outages: Sequence[Outage] = ()  # those that are newer than the state's, oldest first
    has_lapsed: Callable[[int], bool] = lambda lease: False
    told_late: int | None = None  # when the last move was announced, if later than it was made
    cannot_mate: bool = False  # it is proved that the side not on move can never mate
    heard_until: int | None = None  # Commands that arrived after this may not be decided yet.


class Decision(NamedTuple):
    """Steps may come with a refusal: a late move is refused, and the flag is still called."""

    steps: list[Step]
    refusal: Refusal | None

    @property
    def wins_on_time(self) -> bool:
        """If so, it is for the caller to seek `News.cannot_mate`, which is too slow to do here."""
        ending = self.steps[-1].state.ending if self.steps else None
        return ending is not None and ending.reason is Reason.TIMEOUT and ending.result != "1/2-1/2"


NO_NEWS = News()


def decide(state: State, command: commands.Command, now: int, news: News = NO_NEWS) -> Decision:
    if news.told_late is not None and isinstance(command, commands.Move) and not news.outages:
        # A reply's own event has what it cost, so the delay then needs no event.
        excused = replace(state, since=max(news.told_late, state.since))
        decision = decide(excused, command, now, news._replace(told_late=None))
        if any(isinstance(event, events.Moved) for event, _ in decision.steps):
            return decision
    draft = Draft(state, now, news.cannot_mate)
    if not state.ending:
        _catch_up(draft, news)
    try:
        if draft.state.ending:
            _after_the_end(draft.state, command)
        else:
            _obey(draft, command)
    except Refusal as refusal:
        return Decision(draft.steps, refusal)
    return Decision(draft.steps, None)


def is_worth_storing(state: State, told_late: int) -> bool:
    """Say whether a late announcement gets an event, or only counts when the reply is charged."""
    return told_late - state.since > SLOW_STORE_MS and told_late >= state.at and not state.pause


def _catch_up(draft: Draft, news: News) -> None:
    state = draft.state
    lost = [
        (color, link)
        for color, side in ((Color.WHITE, state.white), (Color.BLACK, state.black))
        for link in side.links
        if news.has_lapsed(link.lease)
    ]
    if news.told_late is not None and is_worth_storing(state, news.told_late):
        told = min([news.told_late, *(outage.start for outage in news.outages)])
        draft.add(events.Delayed(max(told, state.at)))
    if outages := news.outages:
        lasted = sum(abs(outage.end - outage.start) for outage in outages)
        links = frozenset(link for _, link in lost)
        paused = events.Paused(outages[-1].end, outages[-1].id, outages[0].start, lasted, links)
        attendance.pause(draft, paused)
    heard_until = draft.now if news.heard_until is None else min(draft.now, news.heard_until)
    if ending := deadlines.overdue(draft.state, heard_until, draft.cannot_mate):
        draft.add(ending)
        return
    for color, link in lost if state.turn is Color.WHITE else reversed(lost):
        attendance.drop(draft, color, link, leaving=False)


def _after_the_end(state: State, command: commands.Command) -> None:
    match command:
        case commands.Join() | commands.Drop() | commands.Reload() | commands.Tick():
            pass
        case commands.Move() if play.already_stands(state, command):
            pass
        case _:
            raise Refusal(Code.GAME_OVER, "The game is over.")


def _obey(draft: Draft, command: commands.Command) -> None:
    match command:
        case commands.Move() if play.already_stands(draft.state, command):
            if command.link:
                attendance.join_if_allowed(draft, command.color, command.link)
        case commands.Move():
            play.move(draft, command)
        case commands.Resign(color):
            draft.add(deadlines.forfeit(draft.state, color, Reason.RESIGNATION, draft.at))
        case commands.Abort() if draft.state.under_way:
            raise Refusal(Code.FORBIDDEN, "Both sides have moved, so it is too late to abort.")
        case commands.Abort(color):
            draft.add(deadlines.forfeit(draft.state, color, Reason.ABORTED, draft.at))
        case commands.Leave(color):
            draft.add(deadlines.forfeit(draft.state, color, Reason.LEFT, draft.at))
        case commands.Draw(color):
            play.draw(draft, color)
        case commands.Decline(color):
            play.decline(draft, color)
        case commands.Join(color, link):
            attendance.join_if_allowed(draft, color, link)
        case commands.Drop(color, link, leaving):
            attendance.drop(draft, color, link, leaving)
        case commands.Reload(color):
            attendance.reload(draft, color)
        case commands.Tick():
            pass
        case _:
            assert_never(command)
