"""Appends to games' logs and reads them back."""

from collections.abc import Collection, Sequence
from contextlib import nullcontext, suppress
from typing import NamedTuple

import msgspec
from django.db import IntegrityError, transaction

from chessdada.db import sql
from games import rules
from games.rules import events

ROWS_PER_INSERT = 200
GAMES_PER_QUERY = 1000

_encoder = msgspec.json.Encoder()
_decoder: msgspec.json.Decoder[events.Event] = msgspec.json.Decoder(events.Event)


class Row(NamedTuple):
    game: str
    seq: int
    data: str


def rows(game: str, steps: Sequence[rules.Step]) -> list[Row]:
    return [Row(game, state.seq, _encoder.encode(event).decode()) for event, state in steps]


def append(decisions: list[list[Row]]) -> list[bool]:
    """Store one decision for each of several games, and say which were not beaten to their `seq`.

    Only first events compete, so a decision is stored whole or not at all. They are inserted in
    the order of their games, because PostgreSQL deadlocks on two batches in opposite orders.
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
    """Insert rows, and return the games whose rows went in, which the ORM cannot tell."""
    stored = set[str]()
    for start in range(0, len(new), ROWS_PER_INSERT):
        chunk = new[start : start + ROWS_PER_INSERT]
        query = "INSERT INTO games_event (game_id, seq, data) VALUES "
        query += ", ".join(["(%s, %s, %s)"] * len(chunk))
        values = [value for row in chunk for value in row]
        if sql.is_sqlite():  # There, returning rows is slow and a conflict is rare.
            with suppress(IntegrityError):
                sql.execute(query, *values)
                stored.update(row.game for row in chunk)
                continue
        query += " ON CONFLICT DO NOTHING RETURNING game_id"
        stored.update(game for (game,) in sql.execute(query, *values))
    return stored


def read(game: str, after: int = -1) -> list[events.Event]:
    """Return a game's events, or those after a `seq`."""
    query = "SELECT data FROM games_event WHERE game_id = %s AND seq > %s ORDER BY seq"
    return [_decoder.decode(data) for (data,) in sql.execute_for_many(query, 1, game, after)]


def state_of(game: str) -> rules.State:
    return rules.replay(read(game))


def latest_seqs(games: Collection[str]) -> dict[str, int]:
    """Return the `seq` of each game's last event."""
    ids, found = list(games), dict[str, int]()
    for start in range(0, len(ids), GAMES_PER_QUERY):
        chunk = ids[start : start + GAMES_PER_QUERY]
        query = f"""
            SELECT g.id, (SELECT max(seq) FROM games_event WHERE game_id = g.id)
            FROM games_game g WHERE g.id IN ({sql.marks(chunk)})
        """
        found.update(sql.execute_for_many(query, 2, *chunk))
    return found
