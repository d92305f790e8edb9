"""Works out from a game's log how much of the outages its players were charged."""

from games import rules
from games.rules import events

# An outage's start is known to within this, so a clock may run no further into one.
MAX_CHARGED = 2000


def overcharged(log, outages):
    """Yield the player and the milliseconds for each turn that was charged too much of an outage.

    `outages` holds the start and end of each time that the test kept the site out of service.
    """
    started, *rest = log
    state, turn_began = rules.begin(started), started.at
    for event in rest:
        before, state = state, rules.apply(state, event)
        if isinstance(event, events.Moved | events.Paused | events.Ended):
            if before.terms.attended:
                charged = _run_into_an_outage(before, event, state, outages)
            else:
                charged = _not_given_back(before, turn_began, event.at, outages)
            if charged > MAX_CHARGED:
                yield before.turn, charged
        if isinstance(event, events.Moved):
            turn_began = event.at


def _run_into_an_outage(before, event, after, outages):
    """A live game's clock should stop, so the time that it lost must lie outside every outage."""
    if not (color := before.running):
        return 0
    earned = before.terms.increment * isinstance(event, events.Moved)
    lost = before.side(color).left + earned - after.side(color).left
    return max(_overlaps(before.since, before.since + lost, outages), default=0)


def _not_given_back(before, began, ended, outages):
    """A daily game's clock runs on, so its deadline must have moved by the outages' length."""
    owed = sum(length for length in _overlaps(began, ended, outages) if length > MAX_CHARGED)
    return owed - (before.since - began)


def _overlaps(began, ended, outages):
    return [min(ended, end) - max(began, start) for start, end in outages]
