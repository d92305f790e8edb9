import asyncio
import threading
from types import SimpleNamespace

import pytest

from chessdada.live.process import worker
from chessdada.live.process.worker import Priority


@pytest.fixture
def order_of(monkeypatch):
    """Queues jobs behind a running urgent one, and gives their names in the order that they ran.

    Each job takes 15 ms on the worker's clock, and all have waited for `waited` seconds.
    """
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(worker, "time", SimpleNamespace(monotonic=lambda: clock.now))

    async def race(jobs, waited):
        busy, go, done = threading.Event(), threading.Event(), []

        def run(name):
            clock.now += 0.015
            done.append(name)

        thread = worker.Worker("test")
        thread.do(lambda: (busy.set(), go.wait()), Priority.URGENT)
        busy.wait()
        answers = [
            thread.do(lambda name=name: run(name), Priority[name.split()[0].upper()])
            for name in jobs
        ]
        clock.now += waited
        go.set()
        await asyncio.gather(*answers)
        thread.stop()
        return done

    return lambda jobs, waited: asyncio.run(race(jobs, waited))


def test_jobs_run_by_priority_and_then_in_order(order_of):
    jobs = ["usual 1", "high 1", "urgent 1", "usual 2", "high 2", "urgent 2"]
    assert order_of(jobs, 0.5) == ["urgent 1", "urgent 2", "high 1", "high 2", "usual 1", "usual 2"]


def test_late_jobs_hold_up_an_urgent_one_for_20_ms_and_one_job(order_of):
    jobs = [f"usual {number}" for number in range(1, 6)] + ["urgent 1", "urgent 2"]
    assert order_of(jobs, 9) == [
        *("usual 1", "usual 2", "urgent 1"),
        *("usual 3", "usual 4", "urgent 2"),
        "usual 5",
    ]
