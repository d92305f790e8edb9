"""Server CPU for each move and each delivery, with every client playing as fast as it can."""

import asyncio
import itertools
from collections import defaultdict
from contextlib import ExitStack

from tests.bench import games, servers
from tests.bench.figures import percentile, ratio, spread, verdict
from tests.bench.sockets import connect_all
from tests.harness.services import Postgres, Redis

WARM_UP_GAMES = 20
SPECTATORS = 1000


async def _play_at_once(server, count, scripts):
    """Starts, endings and ratings are in the figure. Opening the sockets is not."""
    sockets, latencies = await connect_all(server.url, range(2 * count)), []
    pairs = zip(sockets[::2], sockets[1::2], strict=True)
    await asyncio.sleep(0.5)
    before = server.cpu_seconds()
    await asyncio.gather(
        *(
            games.play(server, sides, script, latencies.append)
            for sides, script in zip(pairs, itertools.cycle(scripts))
        )
    )
    await asyncio.sleep(0.2)  # For whatever follows an ending.
    cost = (server.cpu_seconds() - before) / len(latencies) * 1e6
    for socket in sockets:
        socket.close()
    await asyncio.sleep(0.5 + count / 1000)
    return cost, percentile(latencies, 0.5) * 1000, percentile(latencies, 0.99) * 1000


async def turn_about(contenders, options):
    """Each contender is a server and a number of games. Returns each one's costs."""
    runs = defaultdict(list)
    for server, _ in contenders.values():
        await _play_at_once(server, WARM_UP_GAMES, options.scripts)
    for _ in range(options.repeats):
        for name, (server, count) in contenders.items():
            runs[name].append(await _play_at_once(server, count, options.scripts))
    for name, results in runs.items():
        cost, p50, p99 = zip(*results, strict=True)
        print(f"  {name}: {spread(cost)} µs a move; p50 {spread(p50)} ms, p99 {spread(p99)} ms")
    return {name: [cost for cost, *_ in results] for name, results in runs.items()}


async def moves(options):
    """CPU a move on SQLite, with 200 games and with 2,000."""
    with ExitStack() as stack:
        ours = stack.enter_context(servers.ours(options.checkout, 4000))
        contenders = {"floor": (stack.enter_context(servers.floor()), 200), "ours": (ours, 200)}
        if not options.quick:
            contenders["tutorial"] = (stack.enter_context(servers.tutorial()), 200)
            contenders["ours, 2,000 games"] = (ours, 2000)
        costs = await turn_about(contenders, options)
    verdict("of the floor", ratio(costs["ours"], costs["floor"]), 3)
    if not options.quick:
        verdict("of the tutorial", ratio(costs["ours"], costs["tutorial"]), 1 / 8)
        verdict("2,000 games of 200", ratio(costs["ours, 2,000 games"], costs["ours"]), 1.3)


async def cluster(options):
    """CPU a move of two processes on PostgreSQL and Redis, with opponents on different ones."""
    with ExitStack() as stack:
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())

        def services():
            return {"count": 2, "DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}

        contenders = {
            "ours": (stack.enter_context(servers.ours(options.checkout, 400, **services())), 200)
        }
        if not options.quick:
            contenders["tutorial"] = (stack.enter_context(servers.tutorial(**services())), 200)
        costs = await turn_about(contenders, options)
    if not options.quick:
        verdict("of the tutorial", ratio(costs["ours"], costs["tutorial"]), 1 / 3)


async def _show_a_game(server, script):
    sides = await connect_all(server.url, range(2))
    crowd = await connect_all(server.url, [None] * SPECTATORS)
    game = await games.start(*sides)
    await asyncio.gather(*(each.ask("game.join", game=game) for each in crowd))
    await asyncio.sleep(1.5)
    before = server.cpu_seconds()
    for index, uci in enumerate(script.moves):
        await games.move(sides[index % 2], crowd[-1], game, index + 1, uci)
    cost = server.cpu_seconds() - before
    await asyncio.sleep(0.2)
    assert {each.moves_heard for each in sides + crowd} == {len(script.moves)}
    await sides[0].ask("game.resign", game=game)
    for socket in sides + crowd:
        socket.close()
    return cost / len(script.moves) / len(sides + crowd) * 1e6


async def spectators(options):
    """CPU a delivery, in one game that 1,000 people watch."""
    script = max((each for each in options.scripts if not each.over), key=lambda it: len(it.moves))
    with servers.floor() as floor, servers.ours(options.checkout, 2) as ours:
        runs = [
            [await _show_a_game(server, script) for server in (floor, ours)]
            for _ in range(options.repeats)
        ]
    floors, costs = zip(*runs, strict=True)
    print(f"  floor: {spread(floors, 1)} µs a delivery\n  ours: {spread(costs, 1)} µs")
    verdict("of the floor", ratio(costs, floors), 2.5)
