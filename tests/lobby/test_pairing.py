import random

import pytest

from lobby.matchmaking.pairing import Waiter, _fit, _is_repeat, accepted_gap, pairs
from tests.lobby import crowd


def queued(player, rating, since=0, **more):
    return Waiter(player, f"table{player}", rating, since, **more)


def paired(now, *waiters):
    return [{one.player, other.player} for one, other in pairs(waiters, now)]


@pytest.mark.parametrize(("gap", "after"), [(101, 29), (200, 2000), (800, 6000), (3000, 7000)])
def test_the_gap_widens_with_waiting_until_anyone_will_do(gap, after):
    waiters = queued(1, 1000), queued(2, 1000 + gap)
    assert (paired(after - 1, *waiters), paired(after, *waiters)) == ([], [{1, 2}])


def test_the_longest_waiter_gets_the_closest_rating():
    waiters = queued(1, 1500, since=5), queued(2, 1200), queued(3, 1290), queued(4, 1230, since=9)
    assert paired(9000, *waiters) == [{2, 4}, {1, 3}]


def test_a_repeat_waits_a_moment_and_gives_way_to_anyone_else():
    again = queued(1, 1200, last_opponent=2), queued(2, 1200, last_opponent=1)
    assert (paired(2999, *again), paired(3000, *again)) == ([], [{1, 2}])
    far = queued(3, 2700, since=1000)
    assert (paired(6999, *again, far), paired(7000, *again, far)) == ([], [{1, 3}])


def test_blocks_and_a_tables_range_hold_however_long_the_wait():
    blocked = queued(1, 1200, apart_from={2}), queued(2, 1200, apart_from={1})
    tables = queued(3, 1200, None, lowest=1201), queued(4, 1200, None, highest=1199)
    assert paired(10**6, *blocked, *tables) == []
    assert paired(0, *blocked, *tables, queued(5, 1250, None)) == [{1, 5}]


def test_a_crowd_waits_less_and_is_matched_closer_than_a_small_club():
    small, large = crowd.simulate(10, minutes=600), crowd.simulate(1000, minutes=20)
    assert large["median wait"] <= small["median wait"]
    assert large["median gap"] < 100 < small["median gap"]


@pytest.mark.parametrize("seed", range(50))
def test_the_search_by_rating_finds_whom_a_search_of_everyone_would(seed):
    chance, now = random.Random(seed), 2999  # Nobody has waited long enough for a repeat.
    waiters = [
        queued(
            player,
            rating=chance.randrange(1000, 1600, 50),
            since=chance.choice([None, 0, 1000, 2000]),
            last_opponent=chance.randrange(30),
            apart_from={player ^ 1} if player < 10 else set(),
            lowest=chance.choice([0, 0, 1300]),
        )
        for player in range(30)
    ]
    free, expected = list(waiters), []
    for me in sorted((each for each in waiters if each.since is not None), key=lambda it: it.since):
        fresh = [each for each in free if _fit(me, each) and not _is_repeat(me, each)]
        closest = min(fresh, key=lambda each: abs(each.rating - me.rating), default=None)
        if (
            me in free
            and closest
            and abs(closest.rating - me.rating) <= accepted_gap(now - me.since)
        ):
            free = [each for each in free if each not in (me, closest)]
            expected.append({me.player, closest.player})
    assert paired(now, *waiters) == expected != []
