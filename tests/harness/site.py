"""The real server on a thread of the test's process, playing by a clock that the test moves."""

import asyncio
import gc
import threading

import uvicorn

from chessdada import asgi
from chessdada.live import heartbeat
from chessdada.live.process import Process
from chessdada.ops import server
from chessdada.players.models import Player
from ratings.corrections import CONSOLE, Adjustment, Grounds
from tests.harness.clients import PATIENCE, Reachable, eventually
from tests.harness.clock import ManualClock


class Site(Reachable):
    def __init__(self):
        super().__init__()
        self.clock = ManualClock()
        self.port = 0
        self._closed_tabs = set()

    def start(self):
        listener = server.listen("127.0.0.1", self.port)
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._server = uvicorn.Server(server.configuration(self._build))
        self._thread = threading.Thread(target=self._server.run, args=[[listener]], daemon=True)
        self._thread.start()
        eventually(lambda: self._server.started)
        self.process = Process.running()

    def stop(self):
        self._server.should_exit = True
        self._thread.join(PATIENCE)
        assert not self._thread.is_alive()
        self.clock.alarms.clear()
        gc.unfreeze()  # Starting froze everything, and this process goes on to other tests.

    def restart(self, down_for=1):
        self.stop()
        self.clock.time += round(down_for * 1000)
        self.start()
        self.wait(0)

    def wait(self, seconds):
        """Let time pass with the server running: every heartbeat and deadline in it happens."""
        self.process.call(self._pass(self.clock.time + round(seconds * 1000)))

    def freeze(self, seconds):
        """Let time pass with the server standing still, as on a laptop whose lid is shut."""
        self.clock.time += round(seconds * 1000)

    def rated(self, rating, games=0):
        """A guest who already has a rating, and has drawn some games."""
        person = self.guest()
        self.adjust(person, rating)
        Player.objects.named(person.name).update(draws=games)
        return person

    def adjust(self, person, rating):
        player = Player.objects.named(person.name).get()
        Adjustment(player, rating).apply(Grounds(CONSOLE, "For a test"))

    def saw_close(self, tab):
        eventually(lambda: tab.serial.encode() in self._closed_tabs)

    def _build(self):
        application = asgi.build(self.clock)

        async def noting_closed_tabs(scope, receive, send):
            await application(scope, receive, send)
            self._closed_tabs.add(dict(scope.get("headers", [])).get(b"x-tab"))

        return noting_closed_tabs

    async def _pass(self, until):
        clock, process = self.clock, self.process
        await self._beat()
        while clock.time < until:
            clock.time = clock.next_stop(min(until, clock.time + heartbeat.OUTAGE_GAP_MS))
            await self._beat()
            before = asyncio.all_tasks()
            clock.ring()
            await asyncio.gather(*asyncio.all_tasks() - before)
        for part in process.services.values():
            await part.every_second()

    async def _beat(self):
        # A beat that was already under way may have read the time before it moved.
        while await self.process.renew() and self.process.beat.at != self.clock.time:
            pass
