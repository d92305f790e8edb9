"""Tells this process's services which topics have changed, whichever process changed them.

A change arrives as a notice on Channels' layer. Once a second the stored changes are polled as
well, which covers a lost notice and a command that runs beside the server. Once a minute the
services read everything again, in case a writer did not publish.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence

from django.db.models import Max

from chessdada.live import queries
from chessdada.live.feed import changes
from chessdada.live.feed.changes import TopicKind
from chessdada.live.feed.notices import Notices
from chessdada.live.models import Change
from chessdada.live.process.batcher import Batcher
from chessdada.live.process.serving import Process, Service
from chessdada.refusal import Unavailable

logger = logging.getLogger(__name__)

NOTICE = "change"
UNSTORED_NOTICE = "unstored"
# Ids can commit out of order. One that is still missing after this long was rolled back.
WAIT_FOR_ID_SECONDS = 30
READ_ALL_EVERY_SECONDS = 60

Reader = Callable[[set[str]], Awaitable[object]]


class _Subscription:
    """Calls one reader with the keys that have changed, one call at a time."""

    def __init__(self, read: Reader) -> None:
        self.latest: asyncio.Future[None] | None = None
        self._read = read
        self._calls = Batcher[set[str], None](self._call)
        self._failed: set[str] = set()

    def add(self, keys: set[str]) -> None:
        self.latest = self._calls.submit(keys)

    def retry(self) -> None:
        if self._failed:
            self.add(self._failed)
            self._failed = set()

    async def _call(self, batch: list[set[str]]) -> None:
        keys = set[str]().union(*batch)
        try:
            await self._read(keys)
        except Unavailable:
            self._failed |= keys
        except Exception:
            logger.exception("A change could not be read.")


class ChangeFeed(Service):
    def __init__(self, process: Process, notices: Notices) -> None:
        super().__init__(process)
        self._notices = notices
        self._subscriptions: dict[str, list[_Subscription]] = {}
        self._own: dict[int, str] = {}  # committed here, and not delivered yet
        self._floor = 0  # Every change up to this id has been delivered.
        self._delivered: dict[int, float] = {}  # the ids above it that have, and when
        self._changed_at: dict[str, float] = {}  # for each topic that changed lately
        self._delivered_at = 0.0
        self._read_all_at = time.monotonic()
        self._prunable = 0
        notices.listen(NOTICE, self._on_change, own=True)
        notices.listen(UNSTORED_NOTICE, self._deliver)

    def subscribe(self, kind: TopicKind, read: Reader) -> None:
        """Call `read` with the keys that change. If it is `Unavailable`, they are given again."""
        self._subscriptions.setdefault(kind.name, []).append(_Subscription(read))

    def repeat_if_changed(self, topic: str, since: float) -> None:
        """Deliver a topic again if it has changed since a recent `time.monotonic()`.

        Whoever reads a topic and only later starts to follow it uses this to close the gap.
        """
        if self._changed_at.get(topic, -1) >= since:
            self._deliver([topic])

    async def deliver_own(self) -> None:
        """Deliver this process's changes now, and wait until they have been read.

        A handler calls this so that its messages come before its `ack`, even if Redis is away.
        """
        for change in list(self._own.items()):
            self._on_change(change)
        latest = (each.latest for kind in self._subscriptions.values() for each in kind)
        if reading := [call for call in latest if call and not call.done()]:
            await asyncio.wait(reading)

    async def start(self) -> None:
        self._floor = self._prunable = await self.process.database.read(_latest_id)
        changes.committed.connect(self._on_commit)
        changes.committed_unstored.connect(self._on_unstored_commit)

    async def stop(self) -> None:
        changes.committed.disconnect(self._on_commit)
        changes.committed_unstored.disconnect(self._on_unstored_commit)

    async def every_second(self) -> None:
        for subscriptions in self._subscriptions.values():
            for subscription in subscriptions:
                subscription.retry()
        await self.poll()
        if time.monotonic() - self._read_all_at > READ_ALL_EVERY_SECONDS:
            self._read_all_at = time.monotonic()
            await self.check_for_missed_changes()
            await self._prune()

    async def poll(self) -> None:
        """Deliver the stored changes that no notice has brought."""
        began = time.monotonic()
        for change in await self.process.database.read(queries.changes_after, self._floor):
            if change[0] > self._floor:
                self._on_change(change)
        for id in sorted(self._delivered):
            if id > self._floor + 1 and began - self._delivered[id] < WAIT_FOR_ID_SECONDS:
                break
            self._floor = max(self._floor, id)
            del self._delivered[id]

    async def check_for_missed_changes(self) -> None:
        """Have every service read everything, and log those that find what nobody published."""
        await self.poll()
        known = max([self._floor, *self._delivered, *self._own])
        await self.deliver_own()
        began, services = time.monotonic(), self.process.services.values()
        missed = [type(each).__name__ for each in services if await each.read_all_again()]
        # A change that has come in the meantime may explain what was found.
        was_quiet = await self.process.database.read(_latest_id) <= known
        if missed and was_quiet and self._delivered_at < began:
            logger.error("A change was not published, and reached %s late.", ", ".join(missed))

    async def _prune(self) -> None:
        """Delete the changes that every running process has had a minute to read."""
        old = time.monotonic() - READ_ALL_EVERY_SECONDS
        self._changed_at = {topic: at for topic, at in self._changed_at.items() if at > old}
        await self.process.database.write(Change.objects.filter(id__lt=self._prunable).delete)
        self._prunable = self._floor

    def _on_commit(self, id: int, topics: str, **_: object) -> None:
        self.process.loop.call_soon_threadsafe(self._send, id, topics)

    def _send(self, id: int, topics: str) -> None:
        self._own[id] = topics
        self._notices.send(NOTICE, (id, topics))

    def _on_unstored_commit(self, topics: str, **_: object) -> None:
        self.process.loop.call_soon_threadsafe(self._send_unstored, topics.split())

    def _send_unstored(self, topics: list[str]) -> None:
        self._deliver(topics)
        self._notices.send(UNSTORED_NOTICE, topics)

    def _on_change(self, change: Sequence[int | str]) -> None:
        id, topics = int(change[0]), str(change[1]).split()
        self._own.pop(id, None)
        if id in self._delivered:
            return
        self._delivered[id] = time.monotonic()
        self._changed_at.update(dict.fromkeys(topics, self._delivered[id]))
        self._deliver(topics)

    def _deliver(self, topics: list[str]) -> None:
        self._delivered_at, keys = time.monotonic(), defaultdict(set)
        for topic in topics:
            kind, _, key = topic.partition(":")
            keys[kind].add(key)
        for kind, changed in keys.items():
            for subscription in self._subscriptions.get(kind, ()):
                subscription.add(changed)


def _latest_id() -> int:
    return int(Change.objects.aggregate(latest=Max("id"))["latest"] or 0)
