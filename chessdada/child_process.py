"""Runs long work in another process, at low priority, so that it does not hold up the games.

A process's threads share one interpreter, so any long computation there delays every move. A child
can also be stopped when it takes too long or too much memory. It loads only the modules that its
functions need, so it starts quickly as long as they do not import Django.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, ParamSpec, Self, TypeVar, cast

P = ParamSpec("P")
Result = TypeVar("Result")

ROOT = Path(__file__).parents[1]
# On a busy core, a process gets about a quarter of the time at niceness 5, and a seventieth at 19.
AWAITED_NICENESS, LOWEST_NICENESS = 5, 19


class Stopped(Exception):
    """The child ended without an answer: it was stopped, or ran out of time or memory."""


class TimedOut(Stopped):
    """The call took longer than its limit."""


class Child:
    """A process that calls functions for this one, one at a time, until it is stopped."""

    def __init__(
        self, *, max_seconds: float | None = None, max_bytes: int = 0, is_awaited: bool = True
    ) -> None:
        """`max_seconds` limits each call. Only Linux enforces `max_bytes`, the limit on memory.

        Work that no person is waiting for gets only the time that nothing else wants.
        """
        niceness = AWAITED_NICENESS if is_awaited else LOWEST_NICENESS
        self._max_seconds, self._has_timed_out = max_seconds, False
        self._process = subprocess.Popen(
            [sys.executable, "-m", __name__, str(max_bytes), str(niceness)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=ROOT,
        )

    def call(self, function: Callable[P, Result], *args: P.args, **kwargs: P.kwargs) -> Result:
        """Return what a module's function returns in the child, or raise what it raises there."""
        questions, answers = (
            cast(IO[bytes], pipe) for pipe in (self._process.stdin, self._process.stdout)
        )
        timer = threading.Timer(self._max_seconds or threading.TIMEOUT_MAX, self._time_out)
        timer.daemon = True
        timer.start()
        try:
            questions.write(pickle.dumps((function, args, kwargs)))
            questions.flush()
            result, error = pickle.load(answers)
        except (OSError, ValueError, EOFError, pickle.UnpicklingError):
            if self._has_timed_out:
                raise TimedOut("It took too long.") from None
            raise Stopped("It stopped without an answer.") from None
        finally:
            timer.cancel()
        if error:
            raise error
        return cast(Result, result)

    def _time_out(self) -> None:
        self._has_timed_out = True
        self._process.kill()

    def stop(self) -> None:
        """End the child. Any thread may do this, and a call that is under way raises `Stopped`."""
        self._process.kill()
        with suppress(OSError), self._process:
            pass

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


def _limit(max_bytes: int, niceness: int) -> None:
    if sys.platform != "win32":
        import resource

        os.nice(niceness)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if max_bytes:
            with suppress(ValueError, OSError):  # macOS has no such limit.
                resource.setrlimit(resource.RLIMIT_AS, (max_bytes, max_bytes))


def _answer_calls() -> None:
    answers, sys.stdout = sys.stdout.buffer, sys.stderr  # What a function prints is no answer.
    while True:
        function, args, kwargs = pickle.load(sys.stdin.buffer)
        try:
            answer = pickle.dumps((function(*args, **kwargs), None))
        except MemoryError:
            return
        except Exception as error:
            answer = pickle.dumps((None, error))
        answers.write(answer)
        answers.flush()


if __name__ == "__main__":
    try:
        _limit(*map(int, sys.argv[1:]))
        _answer_calls()
    finally:
        os._exit(0)  # The parent has gone. A library's threads must not keep this process alive.
