"""Makes one step of the server as slow as a test likes."""

import asyncio
import inspect
import threading
from functools import wraps

from tests.harness.clients import PATIENCE, eventually


class SlowStep:
    """Replaces a function with one that stops at its start until `release` is called."""

    def __init__(self, monkeypatch, owner, name):
        self.calls = []  # the thread of each
        self._released = threading.Event()
        step = getattr(owner, name)

        @wraps(step)
        def on_a_thread(*args, **kwargs):
            self.calls.append(threading.current_thread())
            self._released.wait(2 * PATIENCE)
            return step(*args, **kwargs)

        @wraps(step)
        async def on_the_loop(*args, **kwargs):
            self.calls.append(threading.current_thread())
            await asyncio.to_thread(self._released.wait, 2 * PATIENCE)
            return await step(*args, **kwargs)

        slow = on_the_loop if inspect.iscoroutinefunction(step) else on_a_thread
        monkeypatch.setattr(owner, name, slow)

    def until_reached(self, times=1):
        eventually(lambda: len(self.calls) >= times)

    def release(self):
        self._released.set()
