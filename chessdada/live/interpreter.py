"""Tunes the interpreter for a process that holds many sockets and must answer them promptly."""

import gc


def tune() -> None:
    """Call this once everything is imported."""
    gc.collect()
    gc.freeze()  # Django's own objects live for ever, and need not be walked again.
    gc.set_threshold(20_000)
