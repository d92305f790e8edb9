"""Caches the small answers that nearly every page needs, until their topic is published."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import Any, TypeVar

from django.http import HttpRequest

from chessdada.live.feed import changes
from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.feed.changes import TopicKind
from chessdada.live.process.serving import Process, Service, process_of
from chessdada.refusal import Unavailable

T = TypeVar("T")


def cached(request: HttpRequest, topic: str, read: Callable[..., T], *args: Hashable) -> T:
    """Return `read(*args)` by way of the cache, which a process that is not running lacks."""
    try:
        return process_of(request)[QueryCache].get(topic, read, *args)
    except Unavailable:
        return read(*args)


class QueryCache(Service):
    """Forgets an answer at this process's own commit, or on hearing of another process's.

    It forgets everything when a topic of the kind `clears_all` is published, and also once a
    minute, which bounds its size.
    """

    def __init__(
        self, process: Process, feed: ChangeFeed, kinds: Iterable[TopicKind], clears_all: TopicKind
    ) -> None:
        super().__init__(process)
        self._answers: dict[str, dict[Hashable, Any]] = {}
        self._clears_all = clears_all()
        for kind in (*kinds, clears_all):
            feed.subscribe(kind, partial(self._on_changed, kind))

    def get(self, topic: str, read: Callable[..., T], *args: Hashable) -> T:
        """Return `read(*args)`, which the caller must not change.

        A topic with no key stands for all of its kind, and a key's part after a slash is ignored.
        """
        # A change during the reading removes this dictionary, and the stale answer goes with it.
        answers: dict[Hashable, T] = self._answers.setdefault(topic, {})
        if (read, args) not in answers:
            answers[read, args] = read(*args)
        return answers[read, args]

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
            if topic.startswith(self._clears_all):
                self._answers.clear()
            self._answers.pop(topic.partition("/")[0], None)
            self._answers.pop(topic.partition(":")[0] + ":", None)
