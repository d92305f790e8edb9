"""The site has Stockfish review games while others are being played."""

import asyncio
import json
import time
from itertools import cycle, islice

from tests.bench import bullet, fairness, loads, servers

GAMES, SECONDS = 150, 30
RECORD_AND_QUEUE = """
import json, pathlib
from django.utils import timezone
from chessdada.fair_play import models, reviews
from games.movetext import Moves
from games.recording import PlayedGame
from ratings.recorded import Batch

ids = [Player.objects.create_user(name).id for name in ("reviewed", "opponent")]
games = [
    PlayedGame(*ids, "1-0", timezone.localdate(), moves=Moves.of(moves), again=True)
    for moves in json.loads(pathlib.Path("games.json").read_text())
]
list(Batch(games).apply(None))
reviews.enqueue(reviews.latest_ids(ids[0], None), models.Cause.ASKED)
"""


async def reviews(options):
    """A move's p99 on a quiet site, and then while the queue of reviews is worked through."""
    with servers.ours(
        options.checkout, bullet.PLAYERS, limits="on", CHESSDADA_STOCKFISH=""
    ) as server:
        (site,) = server.processes

        def count():
            return int(_shell(site, "print(Review.objects.count() // 2)"))

        await fairness.measure(server, options.scripts, _wait)
        scripts = list(islice(cycle(options.scripts), GAMES))
        (site.folder / "games.json").write_text(json.dumps([each.moves for each in scripts]))
        _shell(site, RECORD_AND_QUEUE)
        before, began = count(), time.monotonic()
        _, busy = await fairness.measure(server, options.scripts, _wait)
        done, took = count() - before, time.monotonic() - began
        assert 0 < done < len(scripts) - before, f"The engine stopped after {done} games."
        print(f"  {done} games were reviewed meanwhile, one every {took / done:.2f} s")
        fairness.judge_beside_a_job(busy)


def _shell(site, code):
    done = site.run("shell", "--verbosity", "0", "--command", code)
    assert done.returncode == 0, done.stderr
    return done.stdout


async def _wait(url, begin):
    await begin()
    return await loads.together([asyncio.sleep(SECONDS)], patience=2 * SECONDS)
