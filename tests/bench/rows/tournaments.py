"""A large Swiss and a large arena, beside other games."""

import asyncio
import math
import sqlite3
import time
from contextlib import closing
from random import Random

import httpx

from tests.bench import bullet, fairness, games, loads, people, servers
from tests.bench.figures import percentile, verdict
from tests.bench.sockets import connect_all

ORGANISER = bullet.PLAYERS
SWISS, ARENA, ROUNDS = 200, 1000, 5
SECONDS_QUIET, SECONDS_OF_ARENA, GAME_SECONDS = 20, 120, (20, 60)
SOCKETS_PER_ADDRESS = 400


async def tournaments(options):
    """Five rounds of a Swiss of 200, and two minutes of an arena of 1,000."""
    with servers.ours(options.checkout, ORGANISER + 1 + ARENA) as server:
        file = server.processes[0].folder / "data" / "chessdada.sqlite3"
        with closing(sqlite3.connect(file, 30)) as database, database:
            database.execute(
                "UPDATE players_player SET is_superuser = 1 WHERE username = ?",
                [people.name(ORGANISER)],
            )
        print("  with no tournament:")
        await fairness.measure(server, options.scripts, _nothing)
        for name, load, share, most in (("swiss", _swiss, 1, 5), ("arena", _arena, 0.99, 10)):
            if options.beside in name:
                print(f"  {name}:")
                waits, beside = await fairness.measure(server, options.scripts, load)
                wait = (
                    percentile(waits.seconds, share)
                    if waits.seconds and not waits.failures
                    else math.inf
                )
                verdict(
                    "the slowest round" if name == "swiss" else "a free player's wait at p99",
                    wait,
                    most,
                    " s",
                )
                fairness.judge_beside_a_job(beside)


async def _nothing(url, begin):
    await begin()
    return await loads.together([asyncio.sleep(SECONDS_QUIET)], patience=60)


async def _set_up(url, players, **terms):
    """Returns the entrants' sockets, and a function that posts as the tournament's organiser."""
    numbers = range(ORGANISER + 1, ORGANISER + 1 + players)
    headers = {"Authorization": f"Bearer token-{ORGANISER}"}
    client = httpx.AsyncClient(
        base_url=f"{url}/api/v1", headers=headers, trust_env=False, timeout=60
    )
    terms |= {"name": "Bench", "play": "live", "rated": True, "break_seconds": 0}
    id = (await client.post("/tournaments", json=terms)).json()["id"]

    async def post(path, **body):
        (await client.post(f"/tournaments/{id}/{path}", json=body)).raise_for_status()

    for number in numbers:
        await post("entries", name=people.name(number))
    sockets = await connect_all(
        lambda _: url, numbers, lambda n: f"127.0.0.{10 + n // SOCKETS_PER_ADDRESS}"
    )
    return sockets, post


async def _play(game, white, black, seconds, rng):
    """Gets a game under way, and has either side resign after some seconds."""
    await asyncio.gather(*(side.ask("game.join", game=game) for side in (white, black)))
    await games.move(white, black, game, 1, "e2e4")
    await games.move(black, white, game, 2, "e7e5")
    await asyncio.sleep(seconds)
    following = [side.expect("game.started") for side in (white, black)]
    await rng.choice((white, black)).ask("game.resign", game=game)
    return dict(zip((white, black), following, strict=True))


async def _swiss(url, begin):
    """Times each round from the start, or from the last game's end, until all its games are on."""
    sockets, post = await _set_up(url, SWISS, system="swiss", rounds=ROUNDS)
    starts, outcomes, rng = (
        {each: each.expect("game.started") for each in sockets},
        loads.Outcomes(),
        Random(1),
    )
    await begin()
    starting = asyncio.create_task(post("start"))
    for _ in range(ROUNDS):
        await outcomes.attempt(asyncio.gather(*starts.values()), 60, time.perf_counter())
        sides = {}
        for socket, start in starts.items():
            sides.setdefault(start.result()["game"], {})[start.result()["color"]] = socket

        async def play_in_turn(place, game, both):
            await asyncio.sleep(place * 0.05)
            return await _play(game, both["white"], both["black"], rng.uniform(1, 5), rng)

        played = await asyncio.gather(
            *(play_in_turn(place, *each) for place, each in enumerate(sides.items()))
        )
        starts = {socket: start for each in played for socket, start in each.items()}
    await starting
    return outcomes


async def _arena(url, begin):
    """Times each player from the arena's start, or from their game's end, until their next game."""
    sockets, post = await _set_up(url, ARENA, system="arena", minutes=60)
    outcomes, rng, first_to_come = loads.Outcomes(), Random(1), {}

    async def keep_playing(me, start):
        while time.perf_counter() < end:
            await outcomes.attempt(start, 60, time.perf_counter())
            game, is_white = start.result()["game"], start.result()["color"] == "white"
            if game in first_to_come:
                other, over = first_to_come.pop(game)
                both = (me, other) if is_white else (other, me)
                await asyncio.sleep(rng.uniform(0, 5))
                over.set_result(await _play(game, *both, rng.uniform(*GAME_SECONDS), rng))
            else:
                first_to_come[game] = (me, over := asyncio.get_running_loop().create_future())
            start = (await over)[me]

    starts = [each.expect("game.started") for each in sockets]
    await begin()
    end = time.perf_counter() + SECONDS_OF_ARENA
    tasks = [asyncio.create_task(keep_playing(*each)) for each in zip(sockets, starts, strict=True)]
    await post("start")
    for done in (await asyncio.wait(tasks, timeout=SECONDS_OF_ARENA))[0]:
        done.result()
    return outcomes
