"""How a writer says what it has changed. The `ChangeFeed` of every process then hears of it."""

from dataclasses import dataclass
from functools import partial

from django.db import transaction
from django.dispatch import Signal

from chessdada.db import sql

# Sent in the writer's own process and thread after its commit, with the row's `id` and `topics`.
committed = Signal()


@dataclass(frozen=True)
class TopicKind:
    """A kind of thing that can change. Calling it with a key gives a topic, such as `room:main`."""

    name: str

    def __call__(self, key: int | str = "") -> str:
        return f"{self.name}:{key}"


def publish(*topics: str) -> None:
    """Store that these topics have changed, as part of the transaction that changes them."""
    if not topics:
        return
    text = " ".join(dict.fromkeys(topics))
    ((id,),) = sql.execute("INSERT INTO live_change (topics) VALUES (%s) RETURNING id", text)
    transaction.on_commit(partial(committed.send, None, id=id, topics=text))
