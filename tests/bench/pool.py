"""Times the page and the route on the health of the ratings, with a million ledger entries.

It serves a site from `tests.bench.ledger`, with its regulars put into groups.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tests.bench import figures, machine
from tests.harness.clients import PASSWORD, submit
from tests.harness.served import ROOT, Served

AIM_MS = 300
PAGE, ROUTE = "/admin/pool/", "/api/v1/pool"
DAYS_AGO = (1, 45, 400, 5000)
PREPARE = """
from chessdada.players.groups import groups
from chessdada.players.models import ClubGroup, Player
from ratings.models import PoolProgress

PoolProgress.objects.all().delete()
regulars = list(Player.objects.filter(username__startswith="player").values_list("id", flat=True))
for number, group in enumerate(ClubGroup.objects.order_by("id")[:30]):
    groups.add_members(group, regulars[number::30])
"""


def visit(site, browser, path):
    """Return the milliseconds that a request took, and those of the server's CPU."""
    began, cpu = time.perf_counter(), machine.cpu_seconds(site.process.pid)
    browser.get(path, timeout=None).raise_for_status()
    return (
        1000 * (time.perf_counter() - began),
        1000 * (machine.cpu_seconds(site.process.pid) - cpu),
    )


def measure(folder, entries, repeats):
    (folder := folder / str(entries)).mkdir(exist_ok=True)
    site = Served(folder)
    if not (folder / "data").exists():
        command = [sys.executable, "-m", "tests.bench.ledger", str(entries), "club"]
        subprocess.run(command, cwd=ROOT, env=site.environment, check=True)
    for command in (["migrate"], ["shell", "-c", PREPARE]):
        subprocess.run(
            [*site.program, *command], env=site.environment, check=True, stdout=subprocess.DEVNULL
        )
    try:
        with site.start().browser() as browser:
            submit(browser, "/admin/login/", username="admin", password=PASSWORD)
            _, cpu = visit(site, browser, ROUTE)
            print(f"Summing the whole ledger, as after an upgrade: {cpu / 1000:.0f} s of CPU")
            runs = {}
            for path in (PAGE, ROUTE):
                for _ in range(3):
                    site.kill()
                    site.start()
                    runs.setdefault(f"{path} after a restart", []).append(
                        visit(site, browser, path)
                    )
                days = (datetime.now(UTC).date() - timedelta(days=ago) for ago in DAYS_AGO)
                for each in (path, *(f"{path}?since={day}" for day in days)):
                    runs[each] = [visit(site, browser, each) for _ in range(repeats)]
    finally:
        site.kill()
    print("| Request | ms | ms of CPU |\n|---|---|---|")
    for name, times in runs.items():
        print(f"| `{name}` |", " | ".join(map(figures.spread, zip(*times, strict=True))), "|")
    slowest = max(statistics.median(cpu for _, cpu in times) for times in runs.values())
    figures.verdict("CPU for the slowest request", slowest, AIM_MS, " ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=11)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the site for reuse")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measure(options.keep or Path(scratch), options.entries, options.repeats)
    sys.exit(bool(figures.misses))
