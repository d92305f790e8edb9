"""Appends to games' logs and reads them back."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from typing import NamedTuple

import msgspec
from django.db import IntegrityError, transaction
from django.db.models import OuterRef, QuerySet, Subquery

from chessdada.db import statements
from chessdada.db.prepared import PreparedList
from games import rules
from games.models import Event, Game
from games.rules import events

ROWS_PER_INSERT = 200

_encoder = msgspec.json.Encoder()
_decoder: msgspec.json.Decoder[events.Event] = msgspec.json.Decoder(events.Event)


class Row(NamedTuple):
    game: str
    seq: int
    data: str
    deadline: int | None


class Head(NamedTuple):
    seq: int
    deadline: int | None


def rows(game: str, steps: Sequence[rules.Step]) -> list[Row]:
    return [
        Row(game, state.seq, _encoder.encode(event).decode(), rules.next_deadline(state))
        for event, state in steps
    ]


def append(decisions: list[list[Row]]) -> list[bool]:
    """Store one decision for each of several games, and say which were not beaten to their `seq`.

    Only first events compete, so a decision is stored whole or not at all. They go in by game,
    because PostgreSQL deadlocks on two batches in opposite orders.
    """
    firsts = sorted(decision[0] for decision in decisions)
    # One statement is atomic by itself.
    single = len(firsts) <= ROWS_PER_INSERT and all(len(decision) == 1 for decision in decisions)
    with nullcontext() if single else transaction.atomic(savepoint=False):
        winners = _insert(firsts)
        if not single:
            _insert([row for first, *later in decisions if first.game in winners for row in later])
    return [decision[0].game in winners for decision in decisions]


def _insert(new: list[Row]) -> set[str]:
    """Returns the games whose rows went in, which the ORM's `ignore_conflicts` cannot tell."""
    connection, stored = statements.current(), set[str]()
    for start in range(0, len(new), ROWS_PER_INSERT):
        chunk = new[start : start + ROWS_PER_INSERT]
        sql = f"INSERT INTO {Event._meta.db_table} (game_id, seq, data, deadline) VALUES "
        sql += ", ".join(["(%s, %s, %s, %s)"] * len(chunk))
        values = [value for row in chunk for value in row]
        if connection.vendor == "sqlite":  # There, rows returned are dear and a conflict is rare.
            with suppress(IntegrityError):
                statements.run(connection, sql, values)
                stored.update(row.game for row in chunk)
                continue
        sql += " ON CONFLICT DO NOTHING RETURNING game_id"
        stored.update(game for (game,) in statements.run(connection, sql, values))
    return stored


def read(game: str, after: int = -1) -> list[events.Event]:
    return [_decoder.decode(data) for data in _events(game, after)]


def state_of(game: str) -> rules.State:
    return rules.replay(read(game))


def heads() -> dict[str, Head]:
    """Where each live game's log stands."""
    return {game: Head(seq, deadline) for game, seq, deadline in _heads()}


@PreparedList
def _events(game: str, after: int) -> QuerySet[Event, str]:
    stored = Event.objects.filter(game=game, seq__gt=after).order_by("seq")
    return stored.values_list("data", flat=True)


@PreparedList
def _heads() -> QuerySet[Game, tuple[str, int, int | None]]:
    latest = Event.objects.filter(game=OuterRef("id")).order_by("-seq")[:1]
    return Game.objects.live().values_list(
        "id", Subquery(latest.values("seq")), Subquery(latest.values("deadline"))
    )
