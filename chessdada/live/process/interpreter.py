"""Tunes the interpreter for a process that holds many sockets and must answer them promptly."""

import atexit
import gc
import sys


def collect_less_often() -> None:
    """Have the garbage collector run seldom, which also shortens every command's start."""
    gc.set_threshold(20_000)


def skip_the_last_collection() -> None:
    """Have the process end without searching for garbage, which is a fifth of a short command."""
    atexit.register(gc.freeze)


def tune() -> None:
    """Call this once everything is imported."""
    gc.freeze()  # Django's own objects live for ever, and need not be walked again.
    collect_less_often()
    # A move changes threads several times, and each time it waits this long for one that is busy.
    sys.setswitchinterval(0.0005)
