"""Tournaments that are played through the chaos run: one Swiss after another, beside an arena."""

import asyncio
from collections import Counter
from contextlib import suppress

import httpx

from tests.cluster.players import TERMS, Player

PLAYERS, ROUNDS = 4, 2
POINTS = {"1-0": (1, 0), "0-1": (0, 1), "1/2-1/2": (0.5, 0.5)}


class Entrant(Player):
    """Plays short games against whoever it is given, with whichever colour."""

    color = None
    resigns = 0.4

    @property
    def is_white(self):
        return self.color == "white"

    async def _hear(self, message):
        if message["type"] in ("hello", "game.started"):
            self.color = message["color"]
        await super()._hear(message)

    def _wanted(self):
        wanted = super()._wanted()
        return None if wanted and wanted[0] == "open" else wanted


class Tournaments:
    def __init__(self, sites, database, random, count):
        """Sets up `count` Swiss tournaments and an arena, before any fault."""
        self._sites, self._random, site = sites, random, sites[0]
        self._organiser = site.member("Arbiter")
        database.execute("UPDATE players_player SET is_superuser = true WHERE username = 'Arbiter'")
        database.commit()
        people = [site.guest() for _ in range(2 * PLAYERS)]
        self.players = [Entrant(each, [site.url for site in sites], random) for each in people]
        self._arena = self._set_up(people[PLAYERS:], system="arena", minutes=720)
        self._swisses = [
            self._set_up(people[:PLAYERS], system="swiss", rounds=ROUNDS) for _ in range(count)
        ]
        self._started = []
        self._is_ending, self._are_finished = asyncio.Event(), False

    def _set_up(self, people, **terms):
        terms |= {"name": "Chaos", "play": "live", "rated": True, "break_seconds": 1, **TERMS}
        path = (
            f"/tournaments/{self._organiser.call('POST', '/tournaments', json=terms).json()['id']}"
        )
        for person in people:
            person.call("POST", f"{path}/entries").raise_for_status()
        return path

    async def run(self):
        await self._post_until(f"{self._arena}/start", "running")
        for path in self._swisses:
            if not (self._is_ending.is_set() and self._started):
                self._started.append(path)
                await self._post_until(f"{path}/start", "finished")
        await self._is_ending.wait()
        await self._post_until(f"{self._arena}/finish", "finished")
        self._are_finished = True
        await asyncio.Event().wait()  # A task that had ended would make the run's waits spin.

    def end(self):
        self._is_ending.set()
        for player in self.players:
            player.starting_games = False  # They then resign at once.

    def have_ended(self):
        return self._are_finished and all(
            view.ending for each in self.players for view in each.views.values()
        )

    async def _post_until(self, path, status):
        """Repeats a request, which must be harmless, until the tournament has a status."""
        async with httpx.AsyncClient(
            headers=self._organiser.headers, trust_env=False, verify=False
        ) as client:
            while True:
                with suppress(httpx.HTTPError):
                    answer = await client.post(
                        f"{self._random.choice(self._sites).url}/api/v1{path}"
                    )
                    if answer.raise_for_status().json()["status"] == status:
                        return
                await asyncio.sleep(1)

    def broken_promises(self, site):
        self.boards = []
        for path in (*self._started, self._arena):
            rounds = range(1, site.get(path)["round"] + 1)
            rounds = [site.get(f"{path}/rounds/{number}")["boards"] for number in rounds]
            self.boards += (boards := [board for each in rounds for board in each])
            if wrong := [board for board in boards if board["result"] not in POINTS]:
                yield f"A board was forfeited, or has no result: {wrong}"
            elif path != self._arena:
                yield from _faults_of_a_swiss(site, path, rounds)
        played = {id for each in self.players for id, view in each.views.items() if view.ending}
        results = {id: site.get(f"/games/{id}")["result"] for id in played}
        if {id: it for id, it in results.items() if it} != {
            each["game"]: each["result"] for each in self.boards
        }:
            yield "The boards do not hold each game's result exactly once."
        if sum(
            site.get(f"/players/{each.person.name}")["games"] for each in self.players
        ) != 2 * len(self.boards):
            yield "The tournaments' games were not each rated once."

    def summary(self):
        return f"{len(self._started)} Swiss tournaments and an arena had {len(self.boards)} boards"


def _faults_of_a_swiss(site, path, rounds):
    seated = [
        [board[color] for board in boards for color in ("white", "black")] for boards in rounds
    ]
    if [(len(names), len(set(names))) for names in seated] != [(PLAYERS, PLAYERS)] * ROUNDS:
        yield f"A round was not paired exactly once: {rounds}"
    points = Counter()
    for board in (board for boards in rounds for board in boards):
        points.update(
            dict(zip((board["white"], board["black"]), POINTS[board["result"]], strict=True))
        )
    if {
        each["player"]["name"]: each["points"] for each in site.get(f"{path}/standings")["items"]
    } != dict(points):
        yield f"The standings of {path} are not the sum of its results."
