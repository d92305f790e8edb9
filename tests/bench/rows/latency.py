"""How long a move takes to reach the opponent, at a steady rate and beside other work."""

import asyncio
import gc
import itertools
import random
from collections import defaultdict
from contextlib import nullcontext
from statistics import median

from tests.bench import games, nuisances, servers
from tests.bench.fairness import MAX_P99_BESIDE_A_JOB_MS
from tests.bench.figures import percentile, spread, verdict
from tests.bench.sockets import connect_all

GAMES = 250
MOVES_A_SECOND = 500
ENTRIES = 100_000
SECONDS = 20
MAX_MB_FOR_AN_EXPORT = 20  # It is streamed, so the server must not keep its rows.
BESIDE = {
    "quiet": None,
    "a full ledger export": nuisances.export,
    "a burst of 100 sign-ins": nuisances.sign_ins,
    "10,000 in the lobby": nuisances.lobby,
}


async def _keep_playing(server, sides, scripts, note, chance):
    """Each move is due at a set time, so that a slow server does not get an easier rate."""
    loop, pace = asyncio.get_running_loop(), GAMES / MOVES_A_SECOND
    due = loop.time() + chance.uniform(0, 5)

    async def think():
        nonlocal due
        due += chance.uniform(0.5, 1.5) * pace
        await asyncio.sleep(due - loop.time())

    await think()
    for script in scripts:
        await games.play(server, sides, script, note, think)


async def latency(options):
    """Move to opponent at 500 moves a second, in 250 games that end and start again."""
    beside = {name: each for name, each in BESIDE.items() if not each or options.beside in name}
    samples, runs, reports = [], defaultdict(list), defaultdict(list)
    players = nuisances.FIRST_PLAYER + nuisances.LOBBY
    with servers.ours(options.checkout, players, entries=ENTRIES) as server:
        sockets, scripts = (
            await connect_all(server.url, range(2 * GAMES)),
            itertools.cycle(options.scripts),
        )
        gc.freeze()  # This process's own pauses must not pass for the server's.
        async with asyncio.TaskGroup() as tasks:
            playing = [
                tasks.create_task(
                    _keep_playing(server, sides, scripts, samples.append, random.Random(number))
                )
                for number, sides in enumerate(zip(sockets[::2], sockets[1::2], strict=True))
            ]
            await asyncio.sleep(25)  # Until games end at their steady rate.
            for _, (name, nuisance) in itertools.product(range(options.repeats), beside.items()):
                url = server.url(0)
                async with (
                    nuisances.running(nuisance, url, reports[name]) if nuisance else nullcontext()
                ):
                    samples.clear()
                    before, kb = server.cpu_seconds(), server.resident_kb()
                    await asyncio.sleep(SECONDS)
                    cost = (server.cpu_seconds() - before) / len(samples) * 1e6
                    shares = (percentile(samples, share) * 1000 for share in (0.5, 0.99))
                    grown = (server.resident_kb() - kb) / 1024
                    runs[name].append((len(samples) / SECONDS, cost, *shares, grown))
                await asyncio.sleep(8 if nuisance else 0)  # For the server to clear up after it.
            for task in playing:
                task.cancel()
    for name, results in runs.items():
        rate, cost, p50, p99, grown = zip(*results, strict=True)
        print(f"  {name}: p50 {spread(p50, 1)} ms, p99 {spread(p99, 1)} ms", end="")
        print(
            f", at {spread(rate)} moves a second and {spread(cost)} µs each",
            *reports[name][-1:],
            sep="; ",
        )
        if name != "quiet":
            verdict("p99", median(p99), MAX_P99_BESIDE_A_JOB_MS, " ms")
        if beside[name] is nuisances.export:
            verdict("the server's growth", max(grown), MAX_MB_FOR_AN_EXPORT, " MB")
