"""The real server on a thread of the test's process, playing by a clock that the test moves."""

import asyncio
import gc
import threading
from unittest.mock import patch

import uvicorn
from servestatic import ServeStatic

from chessdada import asgi
from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.models import Lease, Pulse
from chessdada.live.process import heartbeat
from chessdada.live.process.serving import PROCESS
from chessdada.notifications.push.sender import PushSender
from chessdada.ops import server, static_files
from chessdada.ops.backups.scheduler import BackupScheduler
from chessdada.players.models import Player
from ratings.corrections import CONSOLE, Adjustment, Grounds
from tests.harness.clients import PATIENCE, Reachable, eventually
from tests.harness.clock import ManualClock

_static_servers = {}


async def _do_nothing():
    pass


def _indexed_once(application, root, prefix, **options):
    """List the static files only once, since that takes longer than the rest of a site's start."""
    if root not in _static_servers:
        _static_servers[root] = ServeStatic(application, root, prefix, **options)
    return _static_servers[root]


class Site(Reachable):
    """Its change feed does not poll unless `polling` is set, so a missing notice shows.

    After each wait and at the end, every service reads everything again. If one finds a change
    that was not published, the server logs an error, and that fails the test.
    """

    polling = False
    backing_up = False  # Few tests want the daily backup, which would slow all the others.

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
        self.process = self._server.lifespan.state[PROCESS]
        self.feed = self.process[ChangeFeed]
        if not self.polling:
            self.feed.poll = _do_nothing
        if not self.backing_up:
            self.process[BackupScheduler]._check = _do_nothing

    def stop(self):
        self.process.call(self._check_for_missed_changes())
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

    def skip(self, seconds):
        """Let a long time pass with the server running, without making each of its heartbeats."""

        def jump():
            self.clock.time += round(seconds * 1000) - 1
            Pulse.objects.update(at=self.clock.time)
            Lease.objects.update(renewed_at=self.clock.time)

        self.process.call(self.process.database.write_next(jump))
        self.wait(0.001)  # Timers ring only while time passes.

    def send_pushes(self, after=0):
        """Let some seconds pass, and return when every push that is due has had its answer."""
        self.skip(after) if after > 60 else self.wait(after)
        eventually(lambda: not self.process[PushSender].under_way)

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
        with patch.object(static_files, "ServeStatic", _indexed_once):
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
        for service in process.services.values():
            await service.every_second()
        await self._check_for_missed_changes()

    async def _check_for_missed_changes(self):
        if self.process.healthy:
            await self.feed.check_for_missed_changes()

    async def _beat(self):
        # A beat that was already under way may have read the time before it moved.
        while await self.process.renew() and self.process.beat.at != self.clock.time:
            pass
