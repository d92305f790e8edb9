"""Pairing a full queue is near linear, and holds up no socket or read."""

import random

import pytest

from lobby.matchmaking import pairing
from lobby.matchmaking.pairing import Waiter
from tests.lobby.test_tables import BLITZ


@pytest.mark.parametrize("spread", [0, 300])
def test_each_of_4000_players_is_compared_with_a_few_others(monkeypatch, spread):
    chance = random.Random(1)
    waiters = [
        Waiter(player, "", round(chance.gauss(1400, spread)), since=0, last_opponent=player ^ 1)
        for player in range(4000)
    ]
    compared, fit = [], pairing._fit

    def counted(*two):
        compared.append(two)
        assert len(compared) < 5 * len(waiters)
        return fit(*two)

    monkeypatch.setattr(pairing, "_fit", counted)
    assert len(list(pairing.pairs(waiters, now=7000))) == 2000


def test_a_slow_round_of_pairing_holds_up_no_socket_and_no_read(site, slow):
    pairing_round, tabs = slow(pairing, "pairs"), [site.guest().tab() for _ in range(2)]
    for tab in tabs:
        tab.ask("table.pair", **BLITZ)
    pairing_round.until_reached()
    tabs[0].ask("room.join", room="main")
    assert tabs[0].take("room.state")["queues"][0]["waiting"] == 2
    pairing_round.release()
    assert tabs[0].take("game.started")["game"] == tabs[1].take("game.started")["game"]
