"""How a writer says what it has changed. The `ChangeFeed` of every process then hears of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial

from django.db import transaction
from django.dispatch import Signal

from chessdada.live import queries
from chessdada.live.models import Change

# Sent in the writer's own process and thread after its commit, with the row's `id` and `topics`.
committed = Signal()
# The same, with only the `topics`, for a change that has no row.
committed_unstored = Signal()

_gathered: ContextVar[list[str] | None] = ContextVar("gathered topics", default=None)


@dataclass(frozen=True)
class TopicKind:
    """A kind of thing that can change. Calling it with a key gives a topic, such as `room:main`."""

    name: str

    def __call__(self, key: int | str = "") -> str:
        return f"{self.name}:{key}"


def publish(*topics: str) -> None:
    """Store that these topics have changed, as part of the transaction that changes them."""
    if (gathered := _gathered.get()) is not None:
        gathered += topics
    elif topics:
        _store(topics)


@contextmanager
def as_one() -> Iterator[None]:
    """Gather what a block publishes, and publish it together at the end unless the block fails.

    Use it inside the transaction.
    """
    token = _gathered.set(topics := list[str]())
    try:
        yield
    finally:
        _gathered.reset(token)
    publish(*topics)


def _store(topics: tuple[str, ...]) -> None:
    text = " ".join(dict.fromkeys(topics))
    id = queries.add_change(text)
    transaction.on_commit(partial(committed.send, None, id=id, topics=text))


def publish_unstored(*topics: str) -> None:
    """Publish topics whose keys must not be kept, once the transaction commits.

    No poll can find them, so they reach other processes only if this one serves and Redis is there.
    """
    if topics:
        transaction.on_commit(partial(committed_unstored.send, None, topics=" ".join(topics)))


def retract(prefix: str) -> None:
    """Take the topics that start with `prefix` out of the stored changes."""
    for change in Change.objects.filter(topics__contains=prefix):
        kept = (topic for topic in change.topics.split() if not topic.startswith(prefix))
        Change.objects.filter(id=change.id).update(topics=" ".join(kept))
