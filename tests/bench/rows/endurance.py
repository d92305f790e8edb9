"""Memory, a crowd that comes back at once, and the weight of the game page."""

import asyncio
import itertools
import random
import time
from contextlib import suppress

from playwright.async_api import async_playwright

from chessdada.ops import catalogues
from tests.bench import games, servers
from tests.bench.figures import spread, verdict
from tests.bench.sockets import connect, connect_all
from tests.browser import chromium

IDLE_SOCKETS = 5000
RETURNING = 2000
GAMES_AT_ONCE = 200
GAMES, EVERY = 20_000, 2000
LANGUAGES = ["en", *sorted(folder.name for folder in catalogues.LOCALE.iterdir())]


async def idle(options):
    """Memory for each idle socket of a signed-in player in the lobby."""
    runs = []
    for _ in range(options.repeats):
        with servers.ours(options.checkout, IDLE_SOCKETS + 200) as server:
            crowd, sizes = [], []
            for players in (range(200), range(200, 200 + IDLE_SOCKETS)):
                crowd += (newcomers := await connect_all(server.url, players))
                await asyncio.gather(*(each.ask("lobby.join") for each in newcomers))
                await asyncio.sleep(2)
                sizes.append(server.resident_kb())
        runs.append((sizes[1] - sizes[0]) / IDLE_SOCKETS)
    print(f"  {spread(runs, 1)} KB a socket")
    verdict("a socket", max(runs), 40, " KB")


async def _come_back(url, player, chance):
    """With the page's own patience and retries. Returns the socket, at its board."""
    for failures in range(30):
        with suppress(Exception):
            socket = await connect(url, player, patience=5 + min(failures, 5))
            if game := socket.hello.result()["game"]:
                await socket.ask("game.join", game=game)
            return socket
        await asyncio.sleep(min(3, 0.25 * 2**failures) * chance.uniform(0.5, 1))
    raise TimeoutError(f"Player {player} never got back.")


async def restart(options):
    """2,000 players of live games all reconnect at once after `kill -9`."""
    chance = random.Random(1)
    with servers.ours(options.checkout, RETURNING) as server:
        (site,), sockets = server.processes, await connect_all(server.url, range(RETURNING))

        async def open_game(white, black):
            game = await games.start(white, black)
            await games.move(white, black, game, 1, "e2e4")
            await games.move(black, white, game, 2, "e7e5")
            return game

        ids = await asyncio.gather(*map(open_game, sockets[::2], sockets[1::2]))
        site.kill()
        await asyncio.to_thread(site.start)
        began = time.monotonic()
        sockets = await asyncio.gather(*(_come_back(site.url, n, chance) for n in range(RETURNING)))
        took = time.monotonic() - began
        states = await asyncio.to_thread(lambda: [site.get(f"/games/{id}") for id in ids])
    resumed = sum(game["clock"]["running"] == "white" for game in states)
    print(f"  {resumed:,} of {len(ids):,} games were running again after {took:.1f} s")
    verdict("games that did not resume", len(ids) - resumed, 0, "")


async def flat(options):
    """Memory over 20,000 whole games."""
    scripts, sizes = itertools.cycle(options.scripts), []
    with servers.ours(options.checkout, 2 * GAMES_AT_ONCE) as server:
        sockets = await connect_all(server.url, range(2 * GAMES_AT_ONCE))

        async def keep_playing(sides, to_play):
            for script in to_play:
                await games.play(server, sides, script)

        for _ in range(GAMES // EVERY):
            to_play = itertools.islice(scripts, EVERY)
            pairs = zip(sockets[::2], sockets[1::2], strict=True)
            await asyncio.gather(*(keep_playing(sides, to_play) for sides in pairs))
            sizes.append(server.resident_kb() / 1024)
    print(f"  MB after each {EVERY:,} games:", ", ".join(f"{size:.0f}" for size in sizes))
    verdict("the last of the first", sizes[-1] / sizes[0], 1.05)


async def page(options):
    """Bytes that a first visit to one's game, or to the lobby, transfers with its headers."""
    with servers.ours(options.checkout, 0) as server:
        (site,) = server.processes
        match = await asyncio.to_thread(lambda: site.match().play("e4 e5"))
        name, _, value = match.people["white"].cookie["Cookie"].partition("=")
        pages = [
            ("a game", f"/games/{match.id}", "#board.manipulable", 150),
            ("the lobby", "/", "#games piece", 200),
        ]
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=chromium.find(playwright))
            for (what, path, sign, most), language in itertools.product(pages, LANGUAGES):
                viewport = {"width": 1280, "height": 2000}
                context = await browser.new_context(viewport=viewport, locale=language)
                await context.add_cookies([{"name": name, "value": value, "url": site.url}])
                sizes = await _sizes_of_requests(await context.new_page(), site.url + path, sign)
                weight = sum(it["responseBodySize"] + it["responseHeadersSize"] for it in sizes)
                verdict(f"{what} ({language}), {len(sizes)} requests", weight / 1000, most, " KB")
        site.close_clients()


async def _sizes_of_requests(tab, url, sign):
    requests = []
    tab.on("requestfinished", lambda request: requests.append(request))
    await tab.goto(url, wait_until="networkidle")
    await tab.wait_for_selector(sign)
    return [await request.sizes() for request in requests]
