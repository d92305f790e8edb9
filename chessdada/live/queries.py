"""The plain SQL of the change feed, and of the check for an outage that every ending makes."""

import time

from chessdada.db import sql


def add_change(topics: str) -> int:
    """Insert a `Change`, and return its id."""
    ((id,),) = sql.execute("INSERT INTO live_change (topics) VALUES (%s) RETURNING id", topics)
    return int(id)


def changes_after(id: int) -> list[tuple[int, str]]:
    """Return the id and the topics of each later `Change`."""
    return sql.execute_for_many("SELECT id, topics FROM live_change WHERE id > %s", 2, id)


def pulse() -> list[tuple[int, int | None]]:
    """Return the count of outages and the time of the latest heartbeat, in one row at most."""
    return sql.execute("SELECT outages, at FROM live_pulse")


def database_time() -> int:
    """Return the database's time in milliseconds. SQLite has no clock but this machine's."""
    if sql.is_sqlite():
        return int(time.time() * 1000)
    return int(sql.execute("SELECT extract(epoch FROM clock_timestamp()) * 1000")[0][0])
