"""4,000 players start or end their games at the same moment."""

import asyncio
import math
import statistics

from tests.bench import bullet, fairness, games, loads, servers
from tests.bench.figures import verdict
from tests.bench.sockets import connect_all

CROWD = range(bullet.PLAYERS, bullet.PLAYERS + 4000)
SOCKETS_PER_ADDRESS = 400
STARTING_AT_ONCE = 20
TERMS = {"room": "main", "initial": 300, "increment": 0}
PATIENCE = 120
# This crowd never moves. Its games would be aborted after 30 s, and slow whoever is still waiting.
NO_ABORTS = {"CHESSDADA_FIRST_MOVE_SECONDS": "600"}


async def endings(options):
    """2,000 rated games end together, while the bullet players chat just before they move."""
    with servers.ours(options.checkout, CROWD.stop, limits="on") as server:
        ended, _ = await fairness.measure(server, options.scripts, _resign_all, chatting=True)
        verdict("games that did not end", len(CROWD) // 2 - len(ended.seconds), 0, "")


async def queue(options):
    """4,000 players join the queue together, against the same players meeting at tables."""
    waits = []
    for way, load in {"through tables": _meet_at_tables, "through the queue": _join_queue}.items():
        print(f"  {way}:")
        with servers.ours(options.checkout, CROWD.stop, limits="on", **NO_ABORTS) as server:
            seated, _ = await fairness.measure(server, options.scripts, load)
            verdict("players without a game", missing := len(CROWD) - len(seated.seconds), 0, "")
        waits.append(seated.seconds + [math.inf] * missing)
    for which, pick in {"median": statistics.median, "last": max}.items():
        at_tables, queued = map(pick, waits)
        print(f"  the {which} player: {queued:.2f} s in the queue, {at_tables:.2f} s at a table")
        times = queued / at_tables if math.isfinite(at_tables) else math.inf
        verdict(f"the {which} wait, of that at a table", times, 2)


async def _connect_crowd(url):
    def address_of(number):
        return f"127.0.0.{10 + number // SOCKETS_PER_ADDRESS}"

    return await connect_all(lambda _: url, CROWD, address_of)


async def _resign_all(url, begin):
    sockets, turn = await _connect_crowd(url), asyncio.Semaphore(STARTING_AT_ONCE)

    async def get_under_way(white, black):
        async with turn:
            game = await games.start(white, black)
            await games.move(white, black, game, 1, "e2e4")
            await games.move(black, white, game, 2, "e7e5")
        return game

    async def resign(white, black, game):
        rated = [side.expect("game.rated") for side in (white, black)]
        await asyncio.gather(white.ask("game.resign", game=game), *rated)

    whites, blacks = sockets[::2], sockets[1::2]
    ids = await asyncio.gather(*map(get_under_way, whites, blacks))
    await begin()
    return await loads.together(map(resign, whites, blacks, ids), PATIENCE)


async def _meet_at_tables(url, begin):
    sockets = await _connect_crowd(url)

    def waits(host, guest):
        """Returns an awaitable for each of the two, which ends when they hear of their game."""
        started = [side.expect("game.started") for side in (host, guest)]

        async def open_and_sit():
            table = (await host.ask("table.open", **TERMS))["table"]
            guest.send("table.sit", table=table)
            await started[0]

        return open_and_sit(), started[1]

    await begin()
    pairs = map(waits, sockets[::2], sockets[1::2])
    return await loads.together([wait for pair in pairs for wait in pair], PATIENCE)


async def _join_queue(url, begin):
    async def join(socket):
        socket.send("table.pair", **TERMS)
        await socket.expect("game.started")

    sockets = await _connect_crowd(url)
    await begin()
    return await loads.together(map(join, sockets), PATIENCE)
