"""The chaos run's check of clocks finds time that an outage took, and only that."""

import pytest

from games.rules import events
from games.rules.terms import Color, Reason, Terms
from tests.cluster.chaos_run.outage_charges import overcharged

DAY, MINUTE = 86_400_000, 60_000
DAILY = Terms(DAY, 0, DAY, 120_000, 10_000, per_move=True, attended=False)
LIVE = Terms(MINUTE, 0, 30_000, 120_000, 10_000)
OUTAGES = [(10_000, 16_000), (30_000, 33_000)]


def game(terms, *later):
    return [
        events.Started(0, terms, 0),
        events.Moved(1000, "e2e4", "e4", terms.initial, 2000),
        events.Moved(2000, "e7e5", "e5", terms.initial, 2000),
        *later,
    ]


@pytest.mark.parametrize(
    "last",
    [
        events.Moved(34_000, "g1f3", "Nf3", DAY, 2000),
        events.Ended(34_000, "0-1", Reason.RESIGNATION),
    ],
)
@pytest.mark.parametrize(
    ("given_back", "charged"),
    [(0, [(Color.WHITE, 9000)]), (6000, [(Color.WHITE, 3000)]), (9000, []), (12_000, [])],
)
def test_a_daily_turn_must_be_extended_by_every_outage_in_it(last, given_back, charged):
    log = game(DAILY, events.Extended(33_000, 2, given_back), last)
    assert list(overcharged(log, OUTAGES)) == charged


def test_a_live_clock_must_stop_when_an_outage_begins():
    ran_on = game(LIVE, events.Moved(17_000, "g1f3", "Nf3", MINUTE - 15_000, 2000))
    assert list(overcharged(ran_on, OUTAGES)) == [(Color.WHITE, 6000)]
    stopped = game(LIVE, events.Paused(16_000, 1, 9500, 6500, frozenset()))
    assert list(overcharged(stopped, OUTAGES)) == []
