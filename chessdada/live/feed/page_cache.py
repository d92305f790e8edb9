"""Caches the small answers that nearly every page needs, until their topic is published."""

from collections.abc import Callable
from functools import cache, partial

from chessdada.live.feed import changes
from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.feed.changes import TopicKind
from chessdada.live.process.service import Service
from chessdada.live.process.serving import Process


class PageCache(Service):
    """Forgets an answer at this process's own commit, or on hearing of another process's.

    It also forgets everything once a minute, which bounds its size.
    """

    def __init__(self, process: Process, feed: ChangeFeed, *kinds: TopicKind) -> None:
        super().__init__(process)
        self._answers: dict[str, Callable[[], bool]] = {}
        for kind in kinds:
            feed.subscribe(kind, partial(self._on_changed, kind))

    def ask(self, topic: str, read: Callable[[], bool]) -> bool:
        """Return what `read` says. Each topic can have one question.

        A topic with no key stands for all of its kind, and a key's part after a slash is ignored.
        """
        # The entry is there before `read` runs, so a change during the reading removes it.
        return self._answers.setdefault(topic, cache(read))()

    async def start(self) -> None:
        changes.committed.connect(self._forget)

    async def stop(self) -> None:
        changes.committed.disconnect(self._forget)

    async def read_all_again(self) -> bool:
        self._answers.clear()
        return False

    async def _on_changed(self, kind: TopicKind, keys: set[str]) -> None:
        self._forget(" ".join(map(kind, keys)))

    def _forget(self, topics: str, **_: object) -> None:
        for topic in topics.split():
            self._answers.pop(topic.partition("/")[0], None)
            self._answers.pop(topic.partition(":")[0] + ":", None)
