import asyncio
from contextlib import suppress

from tests.harness.tasks import running


def test_a_client_that_swallows_a_cancellation_is_stopped_all_the_same():
    async def stubborn():
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        await asyncio.sleep(5)  # It gets this far only if it is cancelled just once.

    async def run():
        async with running([stubborn()]) as (task,):
            await asyncio.sleep(0)
        return task.cancelled()

    assert asyncio.run(run())
