import sys
from functools import partial

import pytest

from tests.cluster.conftest import start_pair
from tests.harness.clients import FOOLS_MATE
from tests.harness.served import ROOT
from tests.harness.services import Redis
from tests.live.test_feed import band_in


@pytest.mark.parametrize("half", ["polling", "notices"])
def test_a_new_band_reaches_another_processs_lobby_without(served, postgres, half):
    program = [sys.executable, "-m", "tests.cluster.altered_feed"]
    make = partial(served, program=program, PYTHONPATH=str(ROOT), WITHOUT=half)
    with Redis() as redis:
        pair = start_pair(make, postgres, redis)
        lobby, loser = pair.b.visitor(), pair.a.guest()
        lobby.ask("lobby.join")
        loser.tab()
        assert band_in(lobby, loser) == "blue"
        pair.a.match(loser).play(FOOLS_MATE)
        while band_in(lobby, loser) != "green":
            pass
        assert ("Connected to Redis" in pair.b.log.read_text()) == (half == "polling")
