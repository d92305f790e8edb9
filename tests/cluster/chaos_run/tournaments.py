"""The chaos run's tournaments: one Keizer or Swiss after another, beside an arena."""

import asyncio
from contextlib import closing, suppress
from fractions import Fraction
from itertools import cycle, islice, product

import httpx
import pytest

from tests.cluster.chaos_run.players import TERMS, Player

PLAYERS, ROUNDS = 4, 2
STARTING_ORDER = """
    SELECT username FROM tournaments_entrant entrant JOIN players_player p ON p.id = player_id
    WHERE tournament_id = '{}' ORDER BY entrant.rating DESC, entrant.id
"""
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
    def __init__(self, sites, connect, random, count):
        """Sets up `count` tournaments in rounds and an arena, before any fault."""
        self._sites, self._random, site = sites, random, sites[0]
        self._connect, self._organiser = connect, site.member("Arbiter")
        with closing(connect()) as database:
            database.execute("UPDATE players_player SET is_superuser = (username = 'Arbiter')")
            database.commit()
        people = [site.guest() for _ in range(2 * PLAYERS)]
        self.players = [Entrant(each, [site.url for site in sites], random) for each in people]
        self._arena = self._set_up(people[PLAYERS:], system="arena", minutes=720)
        self._in_rounds = [
            self._set_up(people[:PLAYERS], system=system, rounds=ROUNDS)
            for system in islice(cycle(("keizer", "swiss")), count)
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
        for path in self._in_rounds:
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
            self.boards += (
                boards := [board for each in rounds for board in each if board["black"]]
            )
            if wrong := [board for board in boards if board["result"] not in POINTS]:
                yield f"A board was forfeited, or has no result: {wrong}"
            elif path != self._arena:
                yield from _faults_of_rounds(site, path, rounds, self._starting_order(path))
        yield from self._faults_of_notifications()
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

    def _starting_order(self, path):
        with closing(self._connect()) as database:
            return [
                name for (name,) in database.execute(STARTING_ORDER.format(path.split("/")[-1]))
            ]

    def _faults_of_notifications(self):
        """The news of a finish replaces all that a player was told about that tournament."""
        for number, player in enumerate(self.players):
            theirs = (self._started if number < PLAYERS else [self._arena])[::-1]
            told = player.person.call("GET", "/notifications?limit=200").json()["items"]
            if [(each["kind"], each["url"]) for each in told] != [
                ("tournament_ended", path) for path in theirs
            ]:
                yield f"{player.person.name} was not told once of each finish: {told}"

    def summary(self):
        return (
            f"{len(self._started)} tournaments in rounds and an arena had {len(self.boards)} boards"
        )


def _faults_of_rounds(site, path, rounds, order):
    """A fault can keep a player from being connected, and so from being paired in a round."""
    scores = [_scores(boards) for boards in rounds]
    seats = [sum(1 + bool(board["black"]) for board in boards) for boards in rounds]
    if len(rounds) != ROUNDS or seats != [len(each) for each in scores]:
        yield f"A round was not paired exactly once: {rounds}"
    standings = site.get(f"{path}/standings")["items"]
    shown = {each["player"]["name"]: each["points"] for each in standings}
    if site.get(path)["system"] == "keizer":
        counted = _keizer_points(order, scores)
    else:
        counted = {name: sum(each[name][0] for each in scores if name in each) for name in order}
    if shown != pytest.approx(counted):
        yield f"The standings of {path} are {shown}, but its results give {counted}."


def _scores(boards):
    """Returns each player's points and opponent."""
    scores = {}
    for board in boards:
        white, black = POINTS[board["result"]]
        scores[board["white"]] = white, board["black"]
        if board["black"]:
            scores[board["black"]] = black, board["white"]
    return scores


def _keizer_points(order, scores):
    for played in range(1, ROUNDS + 1):
        worth = {name: PLAYERS * 3 // 2 - place for place, name in enumerate(order)}
        points = dict(worth)
        for round, name in product(scores[:played], order):
            won, opponent = round.get(name, (None, None))
            own_share = Fraction(2 if name in round else 1, 3)  # for the bye, or an absence
            points[name] += Fraction(won) * worth[opponent] if opponent else own_share * worth[name]
        order.sort(key=points.get, reverse=True)
    return points
