"""Pairs a Swiss round. A large one is paired in a child process, with a time limit."""

from chessdada.child_process import Child, Stopped, TimedOut
from chessdada.refusal import Code, Refusal
from chessdada.words import gettext
from lobby.tournaments.rules import fide, rematches
from lobby.tournaments.rules.crosstable import Pair, Task

# A field of this size takes a few hundredths of a second, which is less than starting Python.
MAX_PAIRED_HERE = 30
MAX_SECONDS = 60


def pair(task: Task, *, allow_rematches: bool = False) -> list[Pair] | None:
    """Return a round's boards in order, or None if there is no pairing."""
    work_out = rematches.if_needed if allow_rematches else fide.dutch
    if len(task.present) <= MAX_PAIRED_HERE:
        return work_out(task)
    try:
        with Child(max_seconds=MAX_SECONDS) as child:
            return child.call(work_out, task)
    except TimedOut:
        message = gettext(
            "Pairing took over %(max_seconds)s seconds, and was stopped.", max_seconds=MAX_SECONDS
        )
    except Stopped:
        message = gettext("Pairing was stopped before it had finished. Try again.")
    raise Refusal(Code.NO_PAIRING, message)
