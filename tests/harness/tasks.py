"""Runs a test's clients in the background, and makes sure that they stop."""

import asyncio
from contextlib import asynccontextmanager


@asynccontextmanager
async def running(coroutines):
    """Runs the coroutines as tasks, and cancels them at the end of the block.

    httpx, and `asyncio.wait_for` on Python 3.11, can swallow a cancellation. So each task is
    cancelled again until it has ended.
    """
    tasks = [asyncio.create_task(each) for each in coroutines]
    try:
        yield tasks
    finally:
        while unfinished := [task for task in tasks if task.cancel()]:
            await asyncio.wait(unfinished, timeout=0.1)
        await asyncio.gather(*tasks, return_exceptions=True)
