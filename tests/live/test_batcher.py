import asyncio

from chessdada.live.process.batcher import Batcher


def test_items_submitted_during_a_batch_share_the_next_and_a_failure_reaches_only_its_own():
    batches = []

    async def double(items):
        batches.append(items)
        await asyncio.sleep(0)
        if 0 in items:
            raise ZeroDivisionError
        return [2 * item for item in items]

    async def story():
        batcher = Batcher(double, max_size=2)
        answers = [batcher.submit(1)]
        await asyncio.sleep(0)
        answers += map(batcher.submit, (0, 2, 3))
        return await asyncio.gather(*answers, return_exceptions=True)

    first, failed, beside_it, last = asyncio.run(story())
    assert batches == [[1], [0, 2], [3]]
    assert (first, last) == (2, 6)
    assert type(failed) is type(beside_it) is ZeroDivisionError
