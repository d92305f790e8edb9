"""One address asks for costly pages as fast as it can, while others play and browse."""

import asyncio
import itertools
import json
import math
import time
from contextlib import asynccontextmanager, closing, suppress

from tests.bench import bullet, fairness, games, loads, people, servers
from tests.bench.figures import percentile, verdict
from tests.bench.sockets import connect_all
from tests.bench.web import Browser

OPEN_REQUESTS = 300
SECONDS = 20
FLOODER, VISITOR = "127.0.0.2", "127.0.0.3"
REGULARS = range(bullet.PLAYERS, bullet.PLAYERS + 4)  # the players whose pages are asked for
GAMES_EACH = 300
LONGEST_LIST = [{"opponent": 1200 + number, "score": number % 3 / 2} for number in range(700)]
TOURNAMENT = json.dumps({"rating": 1500, "k": 20, "games": LONGEST_LIST}).encode()
# Each has a path, and a body if it is a POST.
REQUESTS = {
    "profiles": ("/players/{name}", None),
    "game lists": ("/api/v1/players/{name}/games?limit=200", None),
    "PGN exports": ("/api/v1/players/{name}/games.pgn", None),
    "calculators": ("/api/v1/calculators/tournament", TOURNAMENT),
}


async def flood(options):
    """One address keeps 300 requests open for 20 s, for each of four costly kinds."""
    with servers.ours(options.checkout, REGULARS.stop) as server:
        (site,) = server.processes
        await _play_history(server, options.scripts)
        site.environment["CHESSDADA_RATE_LIMITS"] = "on"
        for kind in (kind for kind in REQUESTS if options.beside in kind):
            print(f"  {kind}:")
            site.kill()  # No flood inherits the requests that the last one left waiting.
            await asyncio.to_thread(site.start)
            visits = loads.Outcomes()
            answers, played = await fairness.measure(
                server, options.scripts, _keep_asking, kind, beside=_browsing(site.url, visits)
            )
            fairness.report("another visitor's pages", visits)
            verdict("requests neither served nor refused", answers.failures.total(), 0, "")
            verdict("move p99", percentile(played.delays or [math.inf], 0.99), 100, " ms")
            slowest = math.inf if visits.failures else max(visits.seconds)
            verdict("another visitor's slowest page", slowest, 2, " s")


async def _play_history(server, scripts):
    """Plays the regulars' games through sockets, which works on any version of the server."""

    async def play_all(*sides):
        for script in itertools.islice(itertools.cycle(scripts), GAMES_EACH):
            await games.play(server, sides, script)

    sockets = await connect_all(server.url, REGULARS)
    await asyncio.gather(*map(play_all, sockets[::2], sockets[1::2]))


async def _keep_asking(url, begin, kind):
    """Follows each answer with a new request at once, even if it was told to wait."""
    outcomes, (path, body) = loads.Outcomes(), REQUESTS[kind]

    async def ask_again_and_again(player):
        browser, page = Browser(url, FLOODER), path.format(name=people.name(player))
        while True:
            began = time.perf_counter()
            try:
                asking = browser.post(page, "application/json", body) if body else browser.get(page)
                if (response := await asking).is_refusal:
                    outcomes.refusals += 1
                else:
                    response.expect(200)
                    outcomes.seconds.append(time.perf_counter() - began)
            except loads.FAILURES as error:
                outcomes.failures[loads.describe(error)] += 1

    await begin()
    players = itertools.islice(itertools.cycle(REGULARS), OPEN_REQUESTS)
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*map(ask_again_and_again, players)), SECONDS)
    return outcomes


@asynccontextmanager
async def _browsing(url, visits):
    """Opens the lobby and a profile in turn, one a second, each on a new connection."""

    async def visit(page):
        with closing(Browser(url, VISITOR)) as browser:
            (await browser.get(page)).expect(200)

    async def keep_visiting():
        for page in itertools.cycle(["/", f"/players/{people.name(REGULARS[0])}"]):
            tasks.create_task(visits.attempt(visit(page), patience=30))
            await asyncio.sleep(1)

    async with asyncio.TaskGroup() as tasks:
        visiting = tasks.create_task(keep_visiting())
        yield
        visiting.cancel()
