"""Runs SQL on the driver's own connection, since Django's cursor costs more than a small query."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections


def current() -> Any:
    """This thread's connection. `django.db.connection` would look it up for every attribute."""
    return connections[DEFAULT_DB_ALIAS]


def run(connection: Any, sql: str, values: Sequence[object]) -> list[Any]:
    """`sql` marks its values with `%s`. Returns its rows, if it has any."""
    if connection.queries_logged or connection.connection is None:
        with connection.cursor() as cursor:
            cursor.execute(sql, values)
            return list(cursor.fetchall()) if cursor.description else []
    with connection.wrap_database_errors:
        if connection.vendor == "sqlite":
            return list(connection.connection.execute(_for_sqlite(sql), values))
        cursor = connection.connection.execute(sql, values)
        return list(cursor.fetchall()) if cursor.rownumber is not None else []


def run_for_many(connection: Any, sql: str, values: Sequence[object], width: int) -> list[Any]:
    """The same for a query of `width` columns, none of them a float, which JSON would round.

    Python's sqlite3 gives up the interpreter's lock twice for each row, and wakes any thread that
    wants it. So the rows come as one JSON text.
    """
    if connection.vendor != "sqlite":
        return run(connection, sql, values)
    ((rows,),) = run(connection, _as_one_row(sql, width), values)
    return list(msgspec.json.decode(rows))


@lru_cache(512)
def _as_one_row(sql: str, width: int) -> str:
    columns = ", ".join(f"c{number}" for number in range(width))
    rows = f"json_group_array(json_array({columns}))"  # It keeps the query's order.
    return f"WITH found ({columns}) AS ({sql}) SELECT {rows} FROM found"


@lru_cache(512)
def _for_sqlite(sql: str) -> str:
    return sql % (("?",) * sql.replace("%%", "").count("%s"))
