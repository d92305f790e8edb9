"""Keeps games going through seeded faults, and then holds the site to its promises."""

import asyncio
import random
import signal
import sqlite3
import time
from collections import Counter
from contextlib import closing, contextmanager

import msgspec
import psycopg

from games import rules
from games.rules import events
from tests.cluster.players import Player

SECONDS_TO_RECOVER = 90
# An outage's start is known to within this, so a clock may run no further into one.
MOST_CHARGED = 2000
# The players never stay away or run low, so any other ending is the server's doing.
FAIR_ENDINGS = {"resignation", "checkmate", "stalemate", "repetition", "insufficient_material"}


class Chaos:
    def __init__(self, sites, postgres=None, redis=None, seed=1):
        self.sites, self.postgres, self.redis = sites, postgres, redis
        self.random = random.Random(seed)
        self.players = []
        self.outages = []
        self.suffered = Counter()
        self.faults = [self.kill, self.terminate, self.freeze, self.drop_sockets, self.resend_moves]
        if postgres:
            self.faults += [self.restart_postgres, self.restart_redis, self.freeze_all]
        else:
            self.faults += [self.lock, self.lock_and_kill]

    def run(self, games, faults):
        """Returns the broken promises. Every kind of fault comes once before any comes twice."""
        urls = [site.url for site in self.sites]
        for _ in range(games):
            host = Player(self.sites[0].guest(), urls, random.Random(self.random.random()))
            guest = Player(self.sites[0].guest(), urls, random.Random(self.random.random()), host)
            self.players += [host, guest]
        plan = []
        while len(plan) < faults:
            plan += self.random.sample(self.faults, len(self.faults))
        stuck = asyncio.run(self._play(plan[:faults]))
        return [*stuck, *self._broken_promises()]

    async def _play(self, plan):
        playing = [asyncio.create_task(player.play()) for player in self.players]
        try:
            for fault in plan:
                if not await self._until(self._moving_again(), playing):
                    return [f"Play did not resume before fault {self.suffered.total() + 1}."]
                await fault(self.random.choice(self.sites))
                self.suffered[fault.__name__] += 1
            for player in self.players:
                player.starting_games = False
            await self._until(self._moving_again(), playing)
            return (
                [] if await self._until(self._all_ended, playing) else ["Some games never ended."]
            )
        finally:
            for task in playing:
                task.cancel()
            await asyncio.gather(*playing, return_exceptions=True)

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
                not self.players[0].starting_games and self._all_ended()
            )

        return check

    def _all_ended(self):
        return all(view.ending for player in self.players for view in player.views.values())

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

    # The promises.

    def _broken_promises(self):
        site = self.sites[0].until_up()
        ids = {id for player in self.players for id in player.views}
        self.games = games = {id: site.get(f"/games/{id}") for id in ids}
        for player in self.players:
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
        yield from self._clocks_that_ran_in_outages()
        if (audit := site.run("audit_ratings")).returncode:
            yield audit.stdout + audit.stderr

    def _clocks_that_ran_in_outages(self):
        with closing(self._database()) as database:
            rows = database.execute(
                "SELECT game_id, data FROM games_event ORDER BY game_id, seq"
            ).fetchall()
        state = None
        for id, data in rows:
            event = msgspec.json.decode(data, type=events.Event)
            if isinstance(event, events.Started):
                state = rules.begin(event)
                continue
            before, state = state, rules.apply(state, event)
            if (color := before.running) and isinstance(
                event, events.Moved | events.Paused | events.Ended
            ):
                earned = before.terms.increment * isinstance(event, events.Moved)
                until = before.since + before.side(color).left + earned - state.side(color).left
                charged = max(
                    (min(until, end) - max(before.since, start) for start, end in self.outages),
                    default=0,
                )
                if charged > MOST_CHARGED:
                    yield f"In {id}, {color} was charged {charged:.0f} ms of an outage."

    def summary(self):
        moves = sum(len(game["moves"]) for game in self.games.values())
        return f"{len(self.games)} games and {moves} moves through {dict(self.suffered)}"
