"""Implements the rules of a game as pure functions. Times are passed in, in milliseconds.

`decide` turns a state, a command and the time into events or a refusal. `apply` turns a state and
an event into the next state, so `replay` rebuilds a game from its log.
"""

from games.rules.deadlines import next_deadline
from games.rules.decide import Decision, ServerFacts, decide, is_worth_storing
from games.rules.draft import Step
from games.rules.state import State, apply, begin, replay

__all__ = [
    "Decision",
    "ServerFacts",
    "State",
    "Step",
    "apply",
    "begin",
    "decide",
    "is_worth_storing",
    "next_deadline",
    "replay",
]
