"""Appends to games' logs and reads them back."""

from collections.abc import Sequence
from contextlib import nullcontext

import msgspec
from django.db import transaction

from games import rules
from games.queries import ROWS_PER_INSERT, EventRow, add_events, events_after
from games.rules import events

_encoder = msgspec.json.Encoder()
_decoder: msgspec.json.Decoder[events.Event] = msgspec.json.Decoder(events.Event)


def rows(game: str, steps: Sequence[rules.Step]) -> list[EventRow]:
    return [EventRow(game, state.seq, _encoder.encode(event).decode()) for event, state in steps]


def append(decisions: list[list[EventRow]]) -> list[bool]:
    """Store one decision for each of several games, and say which were not beaten to their `seq`.

    Only first events compete, so a decision is stored whole or not at all. They are inserted in
    the order of their games, because PostgreSQL deadlocks on two batches in opposite orders.
    """
    firsts = sorted(decision[0] for decision in decisions)
    # One statement is atomic by itself.
    single = len(firsts) <= ROWS_PER_INSERT and all(len(decision) == 1 for decision in decisions)
    with nullcontext() if single else transaction.atomic(savepoint=False):
        winners = add_events(firsts)
        if not single:
            add_events(
                [row for first, *later in decisions if first.game in winners for row in later]
            )
    return [decision[0].game in winners for decision in decisions]


def read(game: str, after: int = -1) -> list[events.Event]:
    """Return a game's events, or those after a `seq`."""
    return [_decoder.decode(data) for (data,) in events_after(game, after)]


def state_of(game: str) -> rules.State:
    return rules.replay(read(game))
