"""Keeps games going through seeded faults and bursts, and then holds the site to its promises."""

import asyncio
import itertools
import random
import signal
import sqlite3
import time
from collections import Counter
from contextlib import closing, contextmanager

import msgspec
import psycopg

from games.rules import events
from tests.bench.web import Browser
from tests.cluster.chaos_run.background import Backups, Reviews
from tests.cluster.chaos_run.charges import Charges, Span
from tests.cluster.chaos_run.daily import DailyPlayers
from tests.cluster.chaos_run.outage_charges import overcharged
from tests.cluster.chaos_run.players import Player, Resigner
from tests.cluster.chaos_run.tournaments import Tournaments
from tests.harness.clients import eventually
from tests.harness.tasks import running

SECONDS_TO_RECOVER = 90
# The players never stay away or run low, so any other ending is the server's doing.
FAIR_ENDINGS = {"resignation", "checkmate", "stalemate", "repetition", "insufficient_material"}
BURST_SECONDS = 2
PAGES_AT_ONCE = 20
ENDINGS_AT_ONCE = 25


class Chaos:
    def __init__(self, sites, postgres=None, redis=None, seed=1):
        self.sites, self.postgres, self.redis = sites, postgres, redis
        self.random = random.Random(seed)
        self.players = []
        self.resigners = []
        self.tournaments = self.daily = self.backups = self.reviews = None
        self.outages = []
        self.charges = Charges()
        self.complaints = []
        self.suffered = Counter()
        self.faults = [self.kill, self.terminate, self.freeze, self.drop_sockets, self.resend_moves]
        if postgres:
            self.faults += [self.restart_postgres, self.restart_redis, self.freeze_all]
        else:
            self.faults += [self.lock, self.lock_and_kill]
        bursts = [self.burst_of_pages, self.burst_of_chat, self.burst_of_endings]
        self.faults += bursts
        # Any other fault may cost time. A player who is dropped leaves their own turn untimed.
        self._costing_no_time = [*bursts, self.drop_sockets, self.resend_moves]
        self._resigning_people = []

    def run(self, games, faults, tournaments=0):
        """Returns the broken promises. Every kind of fault comes once before any comes twice.

        With `tournaments`, there are daily games, backups and reviews too.
        """
        if tournaments:
            self.tournaments = Tournaments(
                self.sites, self._database, random.Random(1), tournaments
            )
            self.daily = DailyPlayers(self.sites, random.Random(1))
            self.backups, self.reviews = Backups(self.sites[0]), Reviews(self._database)
        self.players = self._pair_up(Player, self._guests(2 * games))
        if self.burst_of_endings in self.faults:
            self._resigning_people = self._guests(2 * ENDINGS_AT_ONCE)
        plan = []
        while len(plan) < faults:
            plan += self.random.sample(self.faults, len(self.faults))
        stuck = asyncio.run(self._play(plan[:faults]))
        return [*stuck, *self._broken_promises()]

    def _guests(self, count):
        return [self.sites[0].guest() for _ in range(count)]

    def _pair_up(self, kind, people):
        urls, players = [site.url for site in self.sites], []
        for white, black in zip(people[::2], people[1::2], strict=True):
            host = kind(white, urls, random.Random(self.random.random()))
            players += [host, kind(black, urls, random.Random(self.random.random()), host)]
        return players

    async def _play(self, plan):
        work = [self.charges.watch_for_stalls(), *(player.play() for player in self.players)]
        if self.tournaments:
            work += [self.tournaments.run(), *(each.play() for each in self.tournaments.players)]
            work += [self.daily.run(), self.backups.run()]
        async with running(work) as playing:
            if not await self._until(lambda: _all_under_way(self.players), playing):
                return ["Play never began."]
            for fault in plan:
                began = time.monotonic()
                await fault(self.random.choice(self.sites))
                self.suffered[fault.__name__] += 1
                if not await self._until(self._moving_again(), playing):
                    return [f"Play did not resume after fault {self.suffered.total()}."]
                if fault not in self._costing_no_time:
                    await self._until_in_service()
                    self.charges.excused.append(Span(began, time.monotonic()))
            for player in self.players:
                player.starting_games = False
            if self.tournaments:
                self.tournaments.end()
                if not await self._until(self.tournaments.have_ended, playing):
                    return ["A tournament never finished."]
            await self._until(self._moving_again(), playing)
            ended = await self._until(lambda: _all_ended(self.players), playing)
            return [] if ended else ["Some games never ended."]

    async def _until_in_service(self):
        """Waits until every process is healthy and hears the others' hints."""

        def check():
            return all(site.health() == 200 for site in self.sites) and (
                not self.redis or len(self.redis.subscribers()) >= len(self.sites)
            )

        await asyncio.to_thread(eventually, check, SECONDS_TO_RECOVER)

    async def _until(self, check, playing):
        give_up = time.monotonic() + SECONDS_TO_RECOVER
        while not check() and time.monotonic() < give_up:
            done, _ = await asyncio.wait(playing, timeout=0.1)
            for task in done:
                task.result()
        return check()

    def _moving_again(self):
        """A check that holds once a third of the players have heard of a new move."""
        before = [len(player.promised) for player in self.players]

        def check():
            moved = sum(
                len(each.promised) > had for each, had in zip(self.players, before, strict=True)
            )
            return moved > len(self.players) / 3 or (
                not self.players[0].starting_games and _all_ended(self.players)
            )

        return check

    # The faults.

    async def kill(self, site, how=signal.SIGKILL):
        site.signal(how)
        await asyncio.to_thread(site.process.wait, SECONDS_TO_RECOVER)
        with self._outage(if_so=len(self.sites) == 1):
            await asyncio.sleep(self.random.choice([0, 0, 3]))
            site.launch()
        await asyncio.to_thread(site.until_up)

    async def terminate(self, site):
        await self.kill(site, signal.SIGTERM)

    async def freeze(self, *sites):
        for site in sites:
            site.signal(signal.SIGSTOP)
        with self._outage(if_so=len(sites) == len(self.sites)):
            await asyncio.sleep(self.random.choice([0.5, 1.5, 3, 6]))
        for site in sites:
            site.signal(signal.SIGCONT)

    async def freeze_all(self, _):
        await self.freeze(*self.sites)

    async def drop_sockets(self, _):
        for player in self.random.sample(self.players, len(self.players) // 3):
            player.drop()

    async def resend_moves(self, _):
        for player in self.players:
            await player.resend()

    async def restart_postgres(self, _):
        await asyncio.to_thread(self.postgres.stop)
        with self._outage():
            await asyncio.sleep(self.random.choice([0, 3, 6]))
        await asyncio.to_thread(self.postgres.start)

    async def restart_redis(self, _):
        self.redis.stop()
        await asyncio.sleep(self.random.choice([0, 2]))
        await asyncio.to_thread(self.redis.start)

    async def lock(self, site, then=None):
        with closing(self._database()) as database:
            await asyncio.to_thread(database.execute, "BEGIN IMMEDIATE")
            with self._outage():
                await asyncio.sleep(1 if then else self.random.choice([1, 3, 6]))
            if then:
                site.signal(then)

    async def lock_and_kill(self, site):
        """Dies with moves in hand that it could not yet store."""
        await self.lock(site, then=signal.SIGSTOP)
        await self.kill(site)

    @contextmanager
    def _outage(self, if_so=True):
        start = time.time() * 1000
        yield
        if if_so:
            self.outages.append((start, time.time() * 1000))

    def _database(self):
        if self.postgres:
            return psycopg.connect(self.sites[0].environment["DATABASE_URL"])
        file = self.sites[0].folder / "data" / "chessdada.sqlite3"
        return sqlite3.connect(file, timeout=30, check_same_thread=False)

    # The bursts.

    async def burst_of_pages(self, site):
        async def keep_reading(name):
            pages = [
                "/",
                f"/players/{name}",
                f"/api/v1/players/{name}/games.pgn",
                "/rating-list?played=leaderboard",
            ]
            with closing(Browser(site.url)) as browser:
                for page in itertools.cycle(pages):
                    answer = await asyncio.wait_for(browser.get(page), SECONDS_TO_RECOVER)
                    if answer.status not in (200, 429, 503):
                        self.complaints.append(f"{page} got {answer.status}.")
                    if time.monotonic() > end:
                        return

        end = time.monotonic() + BURST_SECONDS
        readers = self.random.choices(self.players, k=PAGES_AT_ONCE)
        await asyncio.gather(*(keep_reading(player.person.name) for player in readers))

    async def burst_of_chat(self, _):
        with self._chatting():
            for player in self.players:
                await player.say(room="main")
            await asyncio.sleep(BURST_SECONDS)

    async def burst_of_endings(self, _):
        """Starts more games and resigns them together, while the players of the others chat."""
        resigners = self._pair_up(Resigner, self._resigning_people)
        self.resigners += resigners
        async with running(each.play() for each in resigners) as playing:
            if not await self._until(lambda: _all_under_way(resigners), playing):
                self.complaints.append("The games of a burst of endings never got under way.")
            with self._chatting():
                for resigner in resigners:
                    await resigner.resign()
                if not await self._until(lambda: _all_ended(resigners), playing):
                    self.complaints.append("The games of a burst of endings never ended.")

    @contextmanager
    def _chatting(self):
        for player in self.players:
            player.chatting = True
        yield
        for player in self.players:
            player.chatting = False

    # The promises.

    def _broken_promises(self):
        site = self.sites[0].until_up()
        everyone = self.players + self.resigners
        ids = {id for player in everyone for id in player.views}
        self.games = games = {id: site.get(f"/games/{id}") for id in ids}
        yield from self.complaints
        for player in everyone:
            yield from player.complaints
            for id, ply, uci in sorted(player.promised):
                if games[id]["moves"][ply - 1 : ply] != [uci]:
                    yield f"Lost move: {uci} was promised as ply {ply} of {id}."
            for id, view in player.views.items():
                game = games[id]
                if (view.moves, view.ending) != (game["moves"], (game["result"], game["reason"])):
                    yield f"A client has another position or result than the server's in {id}."
        for id, game in games.items():
            if game["reason"] not in FAIR_ENDINGS:
                yield f"Game {id} ended as {game['reason']}."
        if self.tournaments:
            yield from self.tournaments.broken_promises(site)
            yield from self.daily.broken_promises(site)
            yield from self.backups.broken_promises()
            yield from self.reviews.broken_promises(self.suffered.total() > len(self.faults))
        yield from self._clocks_that_ran_in_outages()
        yield from self.charges.broken_promises(everyone, games)
        if (audit := site.run("audit_ratings")).returncode:
            yield audit.stdout + audit.stderr

    def _clocks_that_ran_in_outages(self):
        with closing(self._database()) as database:
            rows = database.execute(
                "SELECT game_id, data FROM games_event ORDER BY game_id, seq"
            ).fetchall()
        for id, stored in itertools.groupby(rows, key=lambda row: row[0]):
            log = [msgspec.json.decode(data, type=events.Event) for _, data in stored]
            for color, charged in overcharged(log, self.outages):
                yield f"In {id}, {color} was charged {charged:.0f} ms of an outage."

    def summary(self):
        moves = sum(len(game["moves"]) for game in self.games.values())
        played = f"{len(self.games)} games and {moves} moves through {dict(self.suffered)}"
        parts = (self.charges, self.tournaments, self.daily, self.backups, self.reviews)
        return "; ".join([played, *(part.summary() for part in parts if part)])


def _all_under_way(players):
    return all(player.has_got_under_way for player in players)


def _all_ended(players):
    return all(view.ending for player in players for view in player.views.values())
