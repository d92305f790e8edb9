import sys
from functools import partial

import msgpack
import pytest
from redis import Redis as Client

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


def test_a_games_moves_go_only_to_the_processes_that_have_it(served, postgres):
    program = [sys.executable, "-m", "tests.cluster.altered_feed"]
    make = partial(served, program=program, PYTHONPATH=str(ROOT), WITHOUT="polling")
    with Redis() as redis, Client.from_url(redis.url) as client, client.pubsub() as to_all:
        pair = start_pair(make, postgres, redis)
        match = pair.a.match().play("e4 e5")
        spectator = pair.b.visitor()
        spectator.join(match.id)
        match.play("Nf3")
        spectator.take("game.moved", ply=3)
        to_all.psubscribe("*__group__*")
        assert to_all.get_message(timeout=5)["type"] == "psubscribe"
        match.play("Nc6")
        assert spectator.take("game.moved", ply=4)["san"] == "Nc6"
        heard = [to_all.get_message(timeout=5)["data"] for _ in range(6)]
    kinds = {kind for message in heard for kind, _ in msgpack.unpackb(message)["notices"]}
    assert ("beat" in kinds, "game" in kinds) == (True, False)
