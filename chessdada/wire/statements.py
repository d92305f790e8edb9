"""Runs SQL on the driver's own connection, since Django's cursor costs more than a small query."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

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


@lru_cache(512)
def _for_sqlite(sql: str) -> str:
    return sql % (("?",) * sql.replace("%%", "").count("%s"))
