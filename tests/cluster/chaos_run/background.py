"""Checks the work that the server does by itself during the chaos run: backups and reviews."""

import asyncio
from contextlib import closing

from tests.fair_play.league import STOCKFISH
from tests.harness.clients import eventually
from tests.harness.served import Served

# A server looks for a due backup every 20 seconds, and rests for a minute after a failed review.
SECONDS_TO_CATCH_UP = 240
WITH_REVIEWS = {"CHESSDADA_STOCKFISH": STOCKFISH or "off"}


class Backups:
    """Takes away each daily backup that appears, so that the server keeps saving another."""

    def __init__(self, site):
        self._folder, self._taken = site.folder, []

    async def run(self):
        while True:
            self._take()
            await asyncio.sleep(1)

    def _take(self):
        for file in self._folder.glob("data/backups/*-daily-*.sqlite3"):
            self._taken.append(file.rename(self._folder / f"taken-{len(self._taken)}"))
        return self._taken

    def broken_promises(self):
        """Restores the first, the middle and the last into new sites, and audits each."""
        taken = eventually(self._take, SECONDS_TO_CATCH_UP)
        for file in {taken[0], taken[len(taken) // 2], taken[-1]}:
            (folder := file.with_suffix(".restored")).mkdir()
            site = Served(folder, DATABASE_URL="", REDIS_URL="")
            for command in (("restore", str(file)), ("audit_ratings",)):
                if (done := site.run(*command)).returncode:
                    yield f"The backup {file.name} is not sound: {done.stdout}{done.stderr}"
            site.close_clients()

    def summary(self):
        return f"{len(self._taken)} backups were saved"


class Reviews:
    """A tournament's winner has their games reviewed, so the run's tournaments supply the work."""

    def __init__(self, connect):
        self._connect, self._reviews = connect, 0

    def _count(self, rows):
        with closing(self._connect()) as database:
            return database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]

    def broken_promises(self, waits):
        """A short run does not wait for them, since other tests may leave the engine no core."""
        if STOCKFISH and waits:
            eventually(lambda: self._count("fair_play_review"), SECONDS_TO_CATCH_UP)
            eventually(lambda: not self._count("fair_play_waitinggame"), SECONDS_TO_CATCH_UP)
        self._reviews = self._count("fair_play_review")
        one_sided = "(SELECT 1 FROM fair_play_review GROUP BY game_id HAVING count(*) <> 2) AS one"
        if self._count(one_sided):
            yield "A game was not reviewed once for each side."
        if (
            self._count("""fair_play_assessment a
            WHERE games <> (SELECT count(*) FROM fair_play_review WHERE player_id = a.player_id)""")
        ):
            yield "An assessment does not count its player's reviews."

    def summary(self):
        return f"{self._reviews // 2} games were reviewed"
