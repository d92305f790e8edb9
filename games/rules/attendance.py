"""Tracks who is at the board: joining, dropping, closing the tab and returning from an outage.

Where the terms do not ask for attendance, nobody joins, and so nobody drops or is waited for.
"""

from collections.abc import Sequence
from typing import Protocol

from games.rules import events
from games.rules.commands import Link
from games.rules.draft import Draft
from games.rules.state import State
from games.rules.terms import BETWEEN_JOINS_MS, FREE_JOINS, Color, Reason


class Outage(Protocol):
    """A period in which the site was out of service."""

    @property
    def id(self) -> int: ...
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


def has_to_join(state: State, color: Color, link: Link) -> bool:
    """Say whether a player's connection is yet to be counted as at the board."""
    return state.terms.attended and link not in state.side(color).links


def next_join(state: State, color: Color) -> int:
    """Return the earliest time at which a player may join without moving.

    Without a limit, joining and dropping could make a log of any length. The wait is shorter than
    the grace, so it never costs the game.
    """
    side = state.side(color)
    if side.joins < FREE_JOINS + len(state.moves):
        return state.at
    return side.joined_at + min(BETWEEN_JOINS_MS, state.terms.grace // 2)


def join_if_allowed(draft: Draft, color: Color, link: Link) -> None:
    """Add a player's connection, unless they have been joining too often.

    A player who has to wait after closing their tab is given the full grace instead.
    """
    countdown = draft.state.countdown(color)
    if draft.at >= next_join(draft.state, color):
        join(draft, color, link)
    elif countdown and countdown.reason is not Reason.DISCONNECTED:
        # The few seconds allowed after closing a tab would run out before they may join.
        _start_grace(draft, color, draft.at)


def join(draft: Draft, color: Color, link: Link) -> None:
    """Add a player's connection, stop their countdown, and end a pause if both are now here."""
    if not has_to_join(draft.state, color, link):
        return
    draft.add(events.Joined(draft.at, color, link))
    if draft.state.countdown(color):
        draft.add(events.CountdownStopped(draft.at, color))
    _resume_if_both_are_here(draft)


def restart_grace_after_move(draft: Draft, color: Color) -> None:
    """Restart the grace of an absent player who moves without a connection to the game."""
    if draft.state.countdown(color) and draft.state.under_way:
        _start_grace(draft, color, draft.at)


def drop(draft: Draft, color: Color, link: Link, leaving: bool) -> None:
    """Remove a player's connection, and start a countdown if it was their last.

    `leaving` means that their page gave notice of closing, which allows only a short time to
    return. Otherwise they get the grace, provided that the game is under way or paused.
    """
    if link not in draft.state.side(color).links:
        return
    draft.add(events.Dropped(draft.at, color, link))
    state, side = draft.state, draft.state.side(color)
    if side.links:
        return
    # On a reload, a browser asks for the new page before the old one gives its notice.
    reloading = side.reloaded_at is not None and draft.at - side.reloaded_at <= state.terms.leave
    # In a pause, a short allowance would end the game before the opponent's grace had run.
    if leaving and not reloading and not state.pause:
        reason = Reason.LEFT if state.under_way else Reason.ABORTED
        draft.add(events.CountdownStarted(draft.at, color, draft.at + state.terms.leave, reason))
    elif state.under_way or state.pause:
        _start_grace(draft, color, draft.at)


def reload(draft: Draft, color: Color) -> None:
    """Handle a player's request for the game's page, so that a reload is not taken for leaving.

    The request may arrive before or after the old page's notice of closing.
    """
    state, countdown = draft.state, draft.state.countdown(color)
    if state.side(color).links:
        noted = state.side(color).reloaded_at
        # Repeats in quick succession are not stored, or the log could grow without limit.
        if noted is None or draft.at - noted > state.terms.leave // 2:
            draft.add(events.Reloaded(draft.at, color))
    elif countdown and countdown.reason is Reason.LEFT:
        _start_grace(draft, color, countdown.at)
    elif countdown and countdown.reason is Reason.ABORTED:
        if state.under_way:
            _start_grace(draft, color, draft.at)
        else:
            draft.add(events.CountdownStopped(draft.at, color))


def start_grace_for_absent(draft: Draft) -> None:
    """Start the grace for each absent player, unless they gave notice of leaving.

    This is called when both sides have made their first move.
    """
    for color in _absent(draft.state):
        countdown = draft.state.countdown(color)
        if not countdown or countdown.reason is Reason.DISCONNECTED:
            _start_grace(draft, color, draft.at)


def allow_for(draft: Draft, outages: Sequence[Outage], lost: frozenset[Link]) -> None:
    """Pause the game until its players are back, or extend the time if they need not attend."""
    last, lengths = outages[-1], [outage.end - outage.start for outage in outages]
    if not draft.state.terms.attended:
        draft.add(events.Extended(last.end, last.id, sum(lengths)))
        return
    draft.add(events.Paused(last.end, last.id, outages[0].start, sum(map(abs, lengths)), lost))
    for color in _absent(draft.state):
        _start_grace(draft, color, last.end)
    _resume_if_both_are_here(draft)


def _absent(state: State) -> list[Color]:
    """Return the players who should be at the board, and are not."""
    return [color for color in Color if state.terms.attended and not state.side(color).links]


def _start_grace(draft: Draft, color: Color, since: int) -> None:
    until = since + draft.state.terms.grace
    draft.add(events.CountdownStarted(draft.at, color, until, Reason.DISCONNECTED))


def _resume_if_both_are_here(draft: Draft) -> None:
    if draft.state.pause and draft.state.white.links and draft.state.black.links:
        draft.add(events.Resumed(draft.at))
