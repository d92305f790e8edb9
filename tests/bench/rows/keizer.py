"""The CPU time of pairing and ranking a very long Keizer ladder."""

import asyncio
import os
import sys
import tempfile
import time
from random import Random
from statistics import median

import django

from tests.bench.figures import verdict

PLAYERS, ROUNDS = 300, 100


async def keizer(options):
    """Pairing round 100 of a ladder of 300, and its standings, with nothing cached."""
    with tempfile.TemporaryDirectory() as folder:
        settings = {"DJANGO_SETTINGS_MODULE": "chessdada.settings", "CHESSDADA_DATA_DIR": folder}
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", __name__, str(options.repeats)),
            env={"PATH": os.environ["PATH"], **settings},
            stdout=asyncio.subprocess.PIPE,
        )
        pairing, standings = map(float, (await process.communicate())[0].split())
    verdict("pairing", pairing, 1000, " ms")
    verdict("the standings", standings, 200, " ms")


def _measure(repeats):
    """Fill an empty site with the ladder, and return the median milliseconds of each task."""
    from django.core.management import call_command

    from chessdada.players.models import Player
    from lobby.tournaments import rounds, systems
    from lobby.tournaments.models import Board, Entrant, Tournament
    from lobby.tournaments.rules import keizer_scores
    from lobby.tournaments.rules.crosstable import PLAYED

    call_command("migrate", verbosity=0)
    rng = Random(1)
    players = Player.objects.bulk_create(Player(username=f"Member{n}") for n in range(PLAYERS))
    clock = dict.fromkeys(("initial", "increment", "break_seconds", "wait_seconds"), 0)
    ladder = Tournament.objects.create(
        system="keizer", play="board", rated=False, status="running", **clock
    )
    Entrant.objects.bulk_create(
        Entrant(tournament=ladder, player=each, rating=each.rating) for each in players
    )

    def pair():
        rounds.pair(ladder.id, ROUNDS)

    def rank():
        return systems.of(Tournament.objects.get()).standings

    def timed(work):
        keizer_scores.table.cache_clear()
        before = time.process_time()
        work()
        return 1000 * (time.process_time() - before)

    def type_results():
        for board in Board.objects.open():
            board.result = rng.choice(PLAYED)
            board.save(update_fields=["result"])

    for round in range(1, ROUNDS):
        rounds.pair(ladder.id, round)
        type_results()
    pairings = []
    for attempt in range(repeats):
        if attempt:
            rounds.take_back(ladder.id, ROUNDS, None)
        pairings.append(timed(pair))
    type_results()
    return median(pairings), median(timed(rank) for _ in range(repeats))


if __name__ == "__main__":
    django.setup()
    print(*_measure(int(sys.argv[1])))
