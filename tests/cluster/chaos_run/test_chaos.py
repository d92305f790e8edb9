"""`--full` keeps 50 games going through 500 faults and bursts. Otherwise, 10 meet each once."""

import sys
from functools import partial

import pytest

from tests.cluster.chaos_run.background import WITH_REVIEWS
from tests.cluster.chaos_run.chaos import Chaos
from tests.cluster.conftest import start_pair
from tests.harness.served import ROOT
from tests.harness.services import Postgres, Redis


def serve_build(served, module):
    program = [sys.executable, "-m", f"tests.cluster.chaos_run.{module}"]
    return served(program=program, PYTHONPATH=str(ROOT), DATABASE_URL="").start()


def endure(chaos, full, tournaments=True):
    games, faults = (50, 500) if full else (10, len(chaos.faults))
    broken = chaos.run(games, faults, tournaments=tournaments * (faults // 4))
    print(chaos.summary(), *broken, sep="\n")
    assert broken == []
    # Faults come back to back, so they can excuse most moves. The rest must mostly be checked.
    charges, checked = chaos.charges, len(chaos.charges.overcharges)
    assert checked > charges.timed_moves / 10
    assert checked > (charges.timed_moves - charges.excused_moves) * 2 / 3


@pytest.mark.long
def test_one_process_on_sqlite_keeps_its_promises(served, full):
    endure(Chaos([served(DATABASE_URL="", **WITH_REVIEWS).start()]), full)


@pytest.mark.long
def test_two_processes_on_postgresql_and_redis_keep_their_promises(served, full):
    with Postgres() as postgres, Redis() as redis:
        pair = start_pair(partial(served, **WITH_REVIEWS), postgres, redis)
        endure(Chaos([pair.a, pair.b], postgres, redis), full)
        pair.a.kill()
        pair.b.kill()


@pytest.mark.long
def test_the_run_catches_a_build_that_announces_before_it_stores(served):
    chaos = Chaos([serve_build(served, "hasty")])
    chaos.faults = [chaos.lock_and_kill]
    assert any(promise.startswith("Lost move") for promise in chaos.run(games=10, faults=1))


@pytest.mark.long
def test_the_run_catches_a_build_that_times_a_move_when_its_turn_comes(served):
    chaos = Chaos([serve_build(served, "late_stamp")])
    chaos.faults = [chaos.burst_of_chat]
    assert any(promise.startswith("Overcharged") for promise in chaos.run(games=10, faults=1))


@pytest.mark.long
def test_slow_chat_alone_costs_nobody_time(served):
    chaos = Chaos([serve_build(served, "slow_chat")])
    chaos.faults = [chaos.burst_of_chat]
    endure(chaos, full=False, tournaments=False)
