import pytest

from tests.load.crowd import Crowd
from tests.load.slow import SlowStep


@pytest.fixture
def slow(site, monkeypatch):
    """Makes a `SlowStep`, which is released at the end of the test at the latest."""
    steps = []

    def make(owner, name):
        steps.append(SlowStep(monkeypatch, owner, name))
        return steps[-1]

    yield make
    for step in steps:
        step.release()


@pytest.fixture
def crowd(site):
    with Crowd(site.port) as crowd:
        yield crowd
