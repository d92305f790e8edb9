"""Runs a load beside the bullet games, and judges what it did to them and to the server."""

import asyncio
import math
import sqlite3
import statistics
import time
from contextlib import closing, nullcontext

import psycopg

from tests.bench import loads, machine
from tests.bench.bullet import BulletGames
from tests.bench.figures import percentile, verdict

MAX_OVERCHARGE_MS = 50
MAX_P99_BESIDE_A_JOB_MS = 25
SECONDS_BETWEEN_SAMPLES = 0.05
SECONDS_TO_RECORD_AN_OUTAGE = 2


class Peaks:
    """The server's most threads and descriptors, and the longest pause of this process."""

    def __init__(self, pid):
        self.pid = pid
        self.threads = self.descriptors = self.own_pause_ms = 0

    async def watch_server(self):
        while True:
            threads = await asyncio.to_thread(machine.threads, self.pid)
            descriptors = await asyncio.to_thread(machine.descriptors, self.pid)
            self.threads = max(self.threads, threads)
            self.descriptors = max(self.descriptors, descriptors)
            await asyncio.sleep(SECONDS_BETWEEN_SAMPLES)

    async def watch_self(self):
        while True:
            due = time.perf_counter() + 0.01
            await asyncio.sleep(0.01)
            self.own_pause_ms = max(self.own_pause_ms, (time.perf_counter() - due) * 1000)


async def measure(server, scripts, load, *arguments, chatting=False, beside=None):
    """Gives the verdicts that every load shares. Returns its outcomes and the bullet games.

    `beside` is an async context manager, for anything else that lasts as long as the load.
    """
    (site,) = server.processes
    bullet, peaks = BulletGames(site.url, scripts, chatting), Peaks(site.process.pid)
    async with loads.prepared(load, site.url, *arguments) as run_load:
        outages, tracebacks = _outages(site), _tracebacks(site)
        async with bullet.playing():
            watchers = [
                asyncio.create_task(each) for each in (peaks.watch_server(), peaks.watch_self())
            ]
            async with beside or nullcontext():
                outcomes = await run_load()
            await asyncio.sleep(SECONDS_TO_RECORD_AN_OUTAGE)
        for watcher in watchers:
            watcher.cancel()
        # An outage is recorded only when it ends.
        still_out = await asyncio.to_thread(site.health) != 200
        outages, tracebacks = _outages(site) - outages + still_out, _tracebacks(site) - tracebacks

    report("the load", outcomes)
    _report_moves(bullet)
    print(f"  the server's peak: {peaks.threads:,} threads, {peaks.descriptors:,} descriptors")
    print(f"  the longest pause of the bullet players' own process: {peaks.own_pause_ms:.0f} ms")
    verdict("outages", outages, 0, "")
    verdict("paused clocks", bullet.pauses_heard, 0, "")
    verdict("500s and tracebacks", outcomes.failures["status 500"] + tracebacks, 0, "")
    verdict("bullet games interrupted", bullet.interruptions.total(), 0, "")
    worst = max(bullet.overcharges, default=math.inf)
    verdict("the worst overcharge", worst, MAX_OVERCHARGE_MS, " ms")
    return outcomes, bullet


def judge_beside_a_job(bullet):
    verdict("move p99", percentile(bullet.delays, 0.99), MAX_P99_BESIDE_A_JOB_MS, " ms")


def report(what, outcomes):
    line = f"  {what}: {len(outcomes.seconds):,} done"
    if seconds := outcomes.seconds:
        line += f", the median in {statistics.median(seconds):.2f} s"
        line += f" and the slowest in {max(seconds):.2f} s"
    if outcomes.refusals:
        line += f"; {outcomes.refusals:,} refused"
    print(line, *_counted(outcomes.failures), sep="; ")


def _report_moves(bullet):
    line = f"  bullet: {len(bullet.delays):,} moves"
    if delays := bullet.delays:
        p50, p99 = (percentile(delays, share) for share in (0.5, 0.99))
        late = sum(each > MAX_OVERCHARGE_MS for each in bullet.overcharges)
        line += f", to the opponent in p50 {p50:,.1f} ms, p99 {p99:,.1f} ms"
        line += f", max {max(delays):,.1f} ms; {late:,} overcharged"
    if bullet.chatting:
        line += f"; {bullet.lines_said:,} lines of chat"
    print(line, *_counted(bullet.interruptions), sep="; ")


def _counted(failures):
    return [f"{count:,} × {failure}" for failure, count in failures.most_common()]


def _outages(site):
    url, file = site.environment["DATABASE_URL"], site.folder / "data" / "chessdada.sqlite3"
    with closing(psycopg.connect(url) if url else sqlite3.connect(file, 30)) as database:
        return database.execute("SELECT count(*) FROM live_outage").fetchone()[0]


def _tracebacks(site):
    return site.log.read_text().count("Traceback")
