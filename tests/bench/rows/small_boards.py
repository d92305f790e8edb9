"""What the lobby's small boards add to the cost of a move."""

import asyncio
import random

from tests.bench import games, servers
from tests.bench.figures import ratio, spread, verdict
from tests.bench.sockets import connect_all

GAMES, PLIES, LOBBY, BOARDS_IN_VIEW = 200, 12, 1000, 8


async def small_boards(options):
    """CPU a move in 200 games at a move a second, while 1,000 people each follow 8 of them."""
    scripts = [each for each in options.scripts if len(each.moves) > PLIES]
    with servers.ours(options.checkout, 2 * GAMES) as server:
        players = await connect_all(server.url, range(2 * GAMES))
        crowd = await connect_all(server.url, [None] * LOBBY)
        for socket in crowd:
            await asyncio.gather(socket.ask("lobby.join"), socket.ask("room.join", room="main"))
        runs = [
            [await _cost(server, players, crowd, scripts, boards) for boards in (0, BOARDS_IN_VIEW)]
            for _ in range(options.repeats)
        ]
    plain, followed = zip(*runs, strict=True)
    print(f"  with no boards: {spread(plain)} µs a move\n  with boards: {spread(followed)} µs")
    verdict("of the cost with no boards", ratio(followed, plain), 1.1)


async def _cost(server, players, crowd, scripts, boards):
    pairs = list(zip(players[::2], players[1::2], strict=True))
    ids = [await games.start(*sides) for sides in pairs]
    for socket in crowd:
        await socket.ask("boards.follow", games=ids[:boards])

    async def play(number):
        sides, moves = pairs[number], scripts[number % len(scripts)].moves
        await asyncio.sleep(random.Random(number).random())
        for index, uci in enumerate(moves[:PLIES]):
            await games.move(sides[index % 2], sides[1 - index % 2], ids[number], index + 1, uci)
            await asyncio.sleep(1)

    await asyncio.sleep(2)
    before = server.cpu_seconds()
    await asyncio.gather(*map(play, range(GAMES)))
    cost = (server.cpu_seconds() - before) / (GAMES * PLIES) * 1e6
    for (white, _), id in zip(pairs, ids, strict=True):
        await white.ask("game.resign", game=id)
    return cost
