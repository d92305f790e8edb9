"""Ten bullet games that compare what each move is charged with what its player took."""

import asyncio
import gc
import itertools
import random
import time
from collections import Counter
from contextlib import ExitStack, asynccontextmanager

from tests.bench import games
from tests.bench.loads import FAILURES, describe
from tests.bench.sockets import connect

GAMES = 10
PLAYERS = 2 * GAMES  # They are the site's first players.
INITIAL_SECONDS = 60
THINKING_SECONDS = (0.1, 0.4)
SECONDS_BETWEEN_LINES = 2.1  # A player may say 5 lines in 10 s.
PATIENCE = 60


class BulletGames:
    """Keeps the games going. A pair whose game is interrupted connects again and starts another."""

    def __init__(self, url, scripts, chatting=False):
        self.url, self.scripts, self.chatting = url, itertools.cycle(scripts), chatting
        self.delays = []  # from sending each move until the opponent heard it, in ms
        self.overcharges = []  # what each move was charged beyond what its player took, in ms
        self.interruptions = Counter()
        self.lines_said = 0
        self._sockets = []
        self._next_line_at = {}
        self._stopping = False

    @property
    def pauses_heard(self):
        return sum(socket.pauses_heard for socket in self._sockets)

    @asynccontextmanager
    async def playing(self):
        """Plays during the block, and then waits for the moves that are still on their way."""
        gc.freeze()  # This process's own pauses must not pass for the server's.
        async with asyncio.TaskGroup() as tasks:
            for pair in range(GAMES):
                tasks.create_task(self._keep_playing(pair))
            await asyncio.sleep(2)  # The clocks run once both sides have moved.
            yield
            self._stopping = True

    async def _keep_playing(self, pair):
        chance = random.Random(pair)
        while not self._stopping:
            try:
                with ExitStack() as stack:
                    sides = [await self._connect(2 * pair + side, stack) for side in (0, 1)]
                    if unfinished := sides[0].hello.result()["game"]:
                        await _patiently(sides[0].ask("game.resign", game=unfinished))
                    while not self._stopping:
                        await self._play(sides, next(self.scripts), chance)
            except FAILURES as error:
                self.interruptions[describe(error)] += 1
                await asyncio.sleep(0.5)

    async def _connect(self, player, stack):
        self._sockets.append(socket := await connect(self.url, player, PATIENCE))
        stack.callback(socket.close)
        return socket

    async def _play(self, sides, script, chance):
        game = await _patiently(games.start(*sides, initial=INITIAL_SECONDS))
        ended = [side.expect("game.ended") for side in sides]
        # A clock is read in its own player's move. In the opponent's, it has begun to run again.
        left = dict.fromkeys(("white", "black"), INITIAL_SECONDS * 1000)
        heard_at = None
        for ply, uci in enumerate(script.moves, 1):
            if self._stopping and ply > 2:  # Resigning sooner aborts, and three aborts cost a wait.
                break
            color = "white" if ply % 2 else "black"
            mover, listener = sides if color == "white" else reversed(sides)
            await asyncio.sleep(chance.uniform(*THINKING_SECONDS))
            if self.chatting:
                self._chat(mover, game)
            heard = [side.expect(ply) for side in (listener, mover)]
            sent_at = time.perf_counter()
            mover.send("game.move", game=game, ply=ply, uci=uci)
            moved, _ = await _patiently(asyncio.gather(*heard))
            self.delays.append((moved["heard_at"] - sent_at) * 1000)
            if ply > 2:
                charged = left[color] - moved["clock"][color]
                self.overcharges.append(charged - (sent_at - heard_at) * 1000)
            left[color], heard_at = moved["clock"][color], moved["heard_at"]
        else:
            if script.over:
                await _patiently(asyncio.gather(*ended))
                return
        await _patiently(asyncio.gather(sides[0].ask("game.resign", game=game), *ended))

    def _chat(self, socket, game):
        """Says a line if the limit allows one, without waiting for its answer."""

        def answered(answer):
            self.lines_said += not answer.exception()
            self._next_line_at[socket] = time.monotonic() + SECONDS_BETWEEN_LINES

        if time.monotonic() >= self._next_line_at.get(socket, 0):
            self._next_line_at[socket] = float("inf")
            line = socket.send("chat.say", game=game, text="Good move!")
            socket.expect(line).add_done_callback(answered)


async def _patiently(work):
    return await asyncio.wait_for(work, PATIENCE)
