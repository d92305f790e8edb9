"""Pairs a Swiss round. A large one is paired by this module as a program, with a time limit."""

import os
import subprocess
import sys
from pathlib import Path

import msgspec

from chessdada.refusal import Code, Refusal
from chessdada.words import gettext
from lobby.tournaments.rules import fide, rematches
from lobby.tournaments.rules.crosstable import Pair, Task

# A field of this size takes a few hundredths of a second, which is less than starting Python.
MAX_PAIRED_HERE = 30
MAX_SECONDS = 60
ROOT = Path(__file__).parents[2]

_Question = tuple[Task, bool]


def pair(task: Task, *, allow_rematches: bool = False) -> list[Pair] | None:
    """Return a round's boards in order, or None if there is no pairing."""
    if len(task.present) <= MAX_PAIRED_HERE:
        return _answer((task, allow_rematches))
    question = msgspec.json.encode((task, allow_rematches))
    try:
        command = [sys.executable, "-m", __name__]
        answer = subprocess.check_output(command, input=question, timeout=MAX_SECONDS, cwd=ROOT)
    except subprocess.TimeoutExpired:
        message = gettext(
            "Pairing took over %(max_seconds)s seconds, and was stopped.", max_seconds=MAX_SECONDS
        )
        raise Refusal(Code.NO_PAIRING, message) from None
    pairs: list[Pair] | None = msgspec.json.decode(answer, type=list[Pair] | None)
    return pairs


def _answer(question: _Question) -> list[Pair] | None:
    task, allow_rematches = question
    return fide.dutch(task) or (rematches.pair(task) if allow_rematches else None)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(5)  # Games in progress come first.
    asked = msgspec.json.decode(sys.stdin.buffer.read(), type=_Question)
    sys.stdout.buffer.write(msgspec.json.encode(_answer(asked)))
