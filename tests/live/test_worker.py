import threading
from types import SimpleNamespace

import pytest

from chessdada.live import worker


@pytest.mark.parametrize(
    ("usual_waited", "urgent_waited", "first"),
    [(0.9, 0, "urgent"), (1.1, 0.4, "usual"), (9, 0.6, "urgent")],
)
def test_urgent_jobs_go_first_but_do_not_starve_the_rest(
    site, monkeypatch, usual_waited, urgent_waited, first
):
    clock, done = SimpleNamespace(now=0), []
    busy, go = threading.Event(), threading.Event()

    async def race():
        thread = worker.Worker("test")
        monkeypatch.setattr(worker, "time", SimpleNamespace(monotonic=lambda: clock.now))
        thread.do(lambda: (busy.set(), go.wait()))
        busy.wait()
        clock.now = -usual_waited
        usual = thread.do(lambda: done.append("usual"))
        clock.now = -urgent_waited
        urgent = thread.do(lambda: done.append("urgent"), urgent=True)
        clock.now = 0
        go.set()
        await usual, await urgent
        thread.stop()

    site.process.call(race())
    assert done[0] == first
