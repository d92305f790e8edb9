"""Server CPU for games and for pages, side by side with the release before this one."""

import asyncio
from contextlib import ExitStack, contextmanager
from statistics import median

from tests.bench import games, people, servers
from tests.bench.figures import ratio, spread, verdict
from tests.bench.rows.cost import turn_about
from tests.bench.sockets import connect_all

LAST_RELEASE = "a6a9fc2"
GAMES_AT_ONCE, GAMES_IN_A_ROW = 200, 3
SHORTEST = games.Script(["e2e4", "e7e5"], over=False)
ENTRIES, VISITS = 100_000, 40
# Each page, with the most that it should cost in ms.
PAGES = (
    ("a rating list of 500", "/rating-list", 15),
    ("a profile", "/players/player7", 8),
    ("the lobby", "/", 5),
    ("a game", "/games/{game}", 5),
)


@contextmanager
def beside_the_release(options, players, **site):
    with servers.checkout_of(options.release) as released, ExitStack() as stack:
        yield [
            stack.enter_context(servers.ours(checkout, players, **site))
            for checkout in (released, options.checkout)
        ]


def report(what, runs, most, unit=" ms"):
    before, ours = zip(*runs, strict=True)
    print(f"  {what}: {spread(before, 2)}{unit} in the release, and {spread(ours, 2)} in ours")
    verdict(what, median(ours), most, unit)


async def release(options):
    """CPU a move on SQLite with 200 games, against the last release."""
    with beside_the_release(options, 2 * GAMES_AT_ONCE) as (before, ours):
        contenders = {"the release": (before, GAMES_AT_ONCE), "ours": (ours, GAMES_AT_ONCE)}
        costs = await turn_about(contenders, options)
    verdict("of the release", ratio(costs["ours"], costs["the release"]), 1.1)


async def starts(options):
    """CPU for a rated game that is opened, joined and resigned after two moves, 200 at a time."""
    with beside_the_release(options, 2 * GAMES_AT_ONCE) as both:
        runs = [[await _short_games(each) for each in both] for _ in range(options.repeats + 1)]
    report("a start and its ending", runs[1:], 2.4)


async def _short_games(server):
    sockets = await connect_all(server.url, range(2 * GAMES_AT_ONCE))
    await asyncio.sleep(1)
    before = server.cpu_seconds()
    for _ in range(GAMES_IN_A_ROW):
        pairs = zip(sockets[::2], sockets[1::2], strict=True)
        await asyncio.gather(*(games.play(server, sides, SHORTEST) for sides in pairs))
    await asyncio.sleep(0.2)
    cost = (server.cpu_seconds() - before) / GAMES_AT_ONCE / GAMES_IN_A_ROW * 1000
    for socket in sockets:
        socket.close()
    await asyncio.sleep(0.7)
    return cost


async def pages(options):
    """CPU for a page that a member asks for, on a site of 1,000 players and 50,000 games."""
    script = next(each for each in options.scripts if 60 < len(each.moves) < 80)
    with beside_the_release(options, 2, entries=ENTRIES) as both:
        visitors = [await _member_with_a_game(server, script) for server in both]
        for what, path, most in PAGES:
            runs = [
                [
                    _visits(server, member, path.format(game=game))
                    for server, (member, game) in zip(both, visitors, strict=True)
                ]
                for _ in range(2 * options.repeats + 1)
            ]
            report(what, runs[1:], most)


async def _member_with_a_game(server, script):
    """Returns a member who is signed in, and a game of theirs that is in progress."""
    sides = await connect_all(server.url, range(2))
    game = await games.start(*sides)
    for index, uci in enumerate(script.moves[:-1]):
        await games.move(sides[index % 2], sides[1 - index % 2], game, index + 1, uci)
    return server.processes[0].sign_in(people.name(0)), game


def _visits(server, member, path):
    (site,) = server.processes
    before = server.cpu_seconds()
    for _ in range(VISITS):
        site.http.get(site.url + path, headers=member.cookie).raise_for_status()
    return (server.cpu_seconds() - before) / VISITS * 1000
