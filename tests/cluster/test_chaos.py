"""`--full` keeps 50 games going through 200 faults. Without it, 10 games meet each fault once."""

import sys

from tests.cluster.chaos import Chaos
from tests.harness.served import ROOT


def endure(chaos, full):
    broken = chaos.run(games=50, faults=200) if full else chaos.run(10, len(chaos.faults))
    print(chaos.summary(), *broken, sep="\n")
    assert broken == []


def test_one_process_on_sqlite_keeps_its_promises(served, full):
    endure(Chaos([served(DATABASE_URL="").start()]), full)


def test_two_processes_on_postgresql_and_redis_keep_their_promises(cluster, full):
    endure(Chaos([cluster.a, cluster.b], cluster.postgres, cluster.redis), full)


def test_the_run_catches_a_build_that_announces_before_it_stores(served):
    hasty = [sys.executable, "-m", "tests.cluster.hasty"]
    site = served(program=hasty, PYTHONPATH=str(ROOT), DATABASE_URL="")
    chaos = Chaos([site.start()])
    chaos.faults = [chaos.lock_and_kill]
    assert any(promise.startswith("Lost move") for promise in chaos.run(games=10, faults=1))
