"""What a process pays for the games that it does not serve."""

import asyncio
import gc
import itertools
import random
import time
from contextlib import ExitStack, suppress

from prometheus_client.parser import text_string_to_metric_families

from tests.bench import games, machine, servers
from tests.bench.figures import percentile, ratio, spread, verdict
from tests.bench.sockets import connect_all
from tests.harness.services import Postgres, Redis
from tests.harness.tasks import running

UNATTENDED = 10_000
DAILY = 100_000
IDLE_SECONDS = 20  # Three repeats take in the reading that the change feed makes once a minute.
GAMES_PER_WORKER = 100
BUSY_GAMES = 1000
SECONDS_PER_MOVE = 2
FAILOVER_SECONDS = 20
SETTINGS = {"CHESSDADA_GRACE_SECONDS": "86400", "CHESSDADA_METRICS_TOKEN": "for the benchmark"}


def _cluster(stack, count=3):
    """Starts PostgreSQL and Redis, and returns what gives each new site its workers on them."""
    postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
    return lambda: {"count": count, "DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}


async def unattended(options):
    """CPU of an idle site with 10,000 games that nobody is connected to, against an empty one."""
    for name in ("one process", "three processes"):
        with ExitStack() as stack:
            services = _cluster(stack) if name == "three processes" else dict
            sites = [
                stack.enter_context(
                    servers.ours(options.checkout, 2 * n, unattended=n, **services(), **SETTINGS)
                )
                for n in (0, UNATTENDED)
            ]
            await asyncio.sleep(3)
            runs = [await _idle_costs(sites) for _ in range(options.repeats)]
            live = _metric(sites[1].processes[0], "site_games")
        empty, full = zip(*runs, strict=True)
        print(f"  {name}: {spread(empty, 1)} ms a second empty, and {spread(full, 1)} ms full")
        verdict("games that are not in progress", UNATTENDED - live, 0, "")
        verdict("of the empty site", ratio(full, empty), 1.5)


async def daily(options):
    """An idle site with 100,000 daily games in progress, against one with the same players only."""
    with ExitStack() as stack:
        sites = [
            stack.enter_context(servers.ours(options.checkout, DAILY // 5, daily=count))
            for count in (0, DAILY)
        ]
        starts = [[_restart(site) for site in sites] for _ in range(3 * options.repeats)]
        await asyncio.sleep(3)
        costs = [await _idle_costs(sites) for _ in range(options.repeats)]
        sizes = [[site.resident_kb() / 1024 for site in sites]]
        token = {"Authorization": "Bearer token-7"}
        games = sites[1].processes[0].call("GET", "/daily/games", headers=token).json()
    verdict("games that a player is short of 10", 10 - len(games), 0, "")
    for what, unit, runs in (
        ("CPU", "ms a second", costs),
        ("memory", "MB", sizes),
        ("start", "s", starts),
    ):
        empty, full = zip(*runs, strict=True)
        print(f"  {what}: {spread(empty, 2)} {unit} without them, and {spread(full, 2)} with")
        verdict(what, ratio(full, empty), 1.1)


def _restart(site):
    """Returns the seconds from the command until the site is healthy, after a crash."""
    (process,) = site.processes
    process.kill()
    began = time.monotonic()
    process.start()
    return time.monotonic() - began


async def _idle_costs(sites):
    before = [site.cpu_seconds() for site in sites]
    await asyncio.sleep(IDLE_SECONDS)
    used = (site.cpu_seconds() - then for site, then in zip(sites, before, strict=True))
    return [seconds / IDLE_SECONDS * 1000 for seconds in used]


async def bystander(options):
    """CPU of a worker whose 100 players are idle, while three others serve 1,000 games."""
    with ExitStack() as stack:
        players = 2 * BUSY_GAMES + 100
        services = _cluster(stack, count=4)()
        server = stack.enter_context(servers.ours(options.checkout, players, **services))
        *busy, idle = server.processes
        idle_site, scripts = servers.Server([idle], judges=True), itertools.cycle(options.scripts)
        waiting = await connect_all(lambda _: idle.url, range(2 * BUSY_GAMES, players))
        sockets = await connect_all(lambda number: busy[number % 3].url, range(2 * BUSY_GAMES))
        await asyncio.sleep(3)
        quiet = [(await _idle_costs([idle_site]))[0] for _ in range(options.repeats)]
        async with running(
            _play_on(server, sockets[2 * pair : 2 * pair + 2], scripts, random.Random(pair))
            for pair in range(BUSY_GAMES)
        ) as playing:
            await asyncio.sleep(3 * IDLE_SECONDS)
            beside = [(await _idle_costs([idle_site]))[0] for _ in range(options.repeats)]
            stopped = sum(task.done() for task in playing)
        for socket in waiting:
            socket.close()
    print(f"  {spread(quiet, 1)} ms a second on a quiet site, and {spread(beside, 1)} beside them")
    verdict("pairs that stopped playing", stopped, 0, "")
    verdict("of the quiet site", ratio(beside, quiet), 1.2)


async def _play_on(server, sides, scripts, chance):
    """Plays a move every five seconds. The first game is cut short, so that endings are spread."""

    async def think():
        await asyncio.sleep(chance.uniform(2.5, 7.5))

    await asyncio.sleep(chance.uniform(0, 2 * IDLE_SECONDS))
    first = next(scripts).moves
    shortened = games.Script(first[: chance.randrange(2, max(3, len(first) - 1))], over=False)
    for script in itertools.chain([shortened], scripts):
        await games.play(server, sides, script, think=think)


async def failover(options):
    """One of three workers is killed, with 300 games being played and 10,000 more in progress."""
    players, scripts, delays = 6 * GAMES_PER_WORKER, itertools.cycle(options.scripts), []
    with ExitStack() as stack:
        sizes = {"players": players + 2 * UNATTENDED, "unattended": UNATTENDED}
        server = stack.enter_context(
            servers.ours(options.checkout, **sizes, **_cluster(stack)(), **SETTINGS)
        )
        *others, killed = server.processes
        sockets = await connect_all(lambda number: server.url(number // 2), range(players))
        gc.freeze()  # This process's own pauses must not pass for the server's.
        async with asyncio.TaskGroup() as tasks:
            playing = [
                tasks.create_task(_keep_playing(server, pair, sockets, scripts, delays))
                for pair in range(players // 2)
            ]
            await asyncio.sleep(15)
            before = _sizes(others)
            delays.clear()
            killed.kill()
            # The players of half of its games come to the other two, and the rest never return.
            pairs = [pair for pair in range(players // 2) if pair % 3 == 2][::2]
            returning = [2 * pair + side for pair in pairs for side in (0, 1)]
            back = await connect_all(lambda number: others[number // 2 % 2].url, returning)
            await asyncio.gather(
                *(each.ask("game.join", game=each.hello.result()["game"]) for each in back)
            )
            await asyncio.sleep(FAILOVER_SECONDS)
            after = _sizes(others)
            for task in playing:
                task.cancel()
    for (games_then, size_then), (games_now, size_now) in zip(before, after, strict=True):
        print(f"  a worker went from {games_then:.0f} games and {size_then:.0f} MB", end="")
        print(f" to {games_now:.0f} and {size_now:.0f} MB")
        verdict("its memory, of that before", size_now / size_then, 1.1)
    served = 2 * GAMES_PER_WORKER + len(pairs)
    verdict("games held and not served", sum(held for held, _ in after) - served, 0, "")
    p50, p99 = (percentile(delays, share) * 1000 for share in (0.5, 0.99))
    print(f"  {len(delays):,} moves, p50 {p50:.1f} ms and at most {max(delays) * 1000:.0f} ms")
    verdict("move p99", p99, 250, " ms")


async def _keep_playing(server, pair, sockets, scripts, delays):
    """Plays one long game. Only the killed worker's players may lose their sockets."""
    chance = random.Random(pair)

    async def think():
        await asyncio.sleep(chance.uniform(0.5, 1.5) * SECONDS_PER_MOVE)

    script = next(each for each in scripts if len(each.moves) > 50)
    await think()
    with suppress(*[ConnectionError] * (pair % 3 == 2)):
        sides = sockets[2 * pair : 2 * pair + 2]
        await games.play(server, sides, script, delays.append, think)


def _sizes(workers):
    """Returns each worker's games in memory, and its megabytes."""
    return [
        (_metric(each, "games"), machine.resident_kb(each.process.pid) / 1024) for each in workers
    ]


def _metric(worker, name):
    token = {"Authorization": f"Bearer {SETTINGS['CHESSDADA_METRICS_TOKEN']}"}
    text = worker.http.get(f"{worker.url}/metrics", headers=token).text
    families = {family.name: family for family in text_string_to_metric_families(text)}
    return families[f"chessdada_{name}"].samples[0].value
