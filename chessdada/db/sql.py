"""Runs plain SQL for a move, a start, an ending, the change feed and backups.

The ORM takes several times as long to build a small query as the database takes to answer it, and a
game's start and its ending are about forty such queries. Everywhere else, use the ORM.
`tests/layers/test_plain_sql.py` lists the files that may hold SQL.
"""

import json
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import UTC, datetime
from functools import cache, lru_cache
from typing import Any, Generic, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections, models

Row = TypeVar("Row", bound=models.Model)

_PLAIN = {int, float, bool, str, type(None)}  # Every driver takes these as they are.


def execute(query: str, *values: Any) -> list[Any]:
    """Run a statement that marks its values with `%s`, and return its rows if it has any."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.connection is None or connection.queries_logged:
        with connection.cursor() as cursor:
            cursor.execute(query, values)
            return list(cursor.fetchall()) if cursor.description else []
    # Django's wrapper around the driver's cursor costs as much as a small query does.
    with connection.wrap_database_errors:
        if connection.vendor == "sqlite":
            return list(connection.connection.execute(_with_question_marks(query), values))
        rows = connection.connection.execute(query, values)
        return list(rows.fetchall()) if rows.rownumber is not None else []


def execute_for_many(query: str, width: int, *values: object) -> list[Any]:
    """Run a query that finds many rows of `width` columns, each an integer, text or null.

    Python's sqlite3 gives up the interpreter's lock for each row, and then waits for a busy event
    loop to give it back. So on SQLite the rows come as one JSON text, in the query's order.
    """
    if not is_sqlite():
        return execute(query, *values)
    names = ", ".join(f"c{number}" for number in range(width))
    as_json = f"WITH found ({names}) AS ({query}) SELECT json_group_array(json_array({names}))"
    ((rows,),) = execute(f"{as_json} FROM found", *values)
    return list(msgspec.json.decode(rows))


@cache
def is_sqlite() -> bool:
    return connections[DEFAULT_DB_ALIAS].vendor == "sqlite"


def marks(values: Collection[object]) -> str:
    """Return the marks for an `IN (...)`. With no values, it matches nothing."""
    return ", ".join(["%s"] * len(values)) or "NULL"


class Columns(Generic[Row]):
    """A model's columns. It formats as a query's select list, and builds objects from its rows."""

    def __init__(self, model: type[Row], alias: str, omit: Collection[str] = ()) -> None:
        fields = [field for field in model._meta.concrete_fields if field.name not in omit]
        self.width = len(fields)
        self._model = model
        self._select = ", ".join(f'{alias}."{field.column}"' for field in fields)
        self._names = [field.attname for field in fields]
        self._key = fields.index(model._meta.pk)
        self._converters = [
            (index, _CONVERTERS[type(field)])
            for index, field in enumerate(fields)
            if type(field) in _CONVERTERS
        ]

    def __str__(self) -> str:
        return self._select

    def build(self, values: Sequence[Any]) -> Row | None:
        """Return the object, or None where an outer join found none."""
        if values[self._key] is None:
            return None
        values = list(values)
        for index, convert in self._converters:
            if values[index] is not None:
                values[index] = convert(values[index])
        return self._model.from_db(DEFAULT_DB_ALIAS, self._names, values)

    def select(self, rest: str, *values: object) -> list[Row]:
        """Run `SELECT <these columns> <rest>`, and return the objects."""
        return [row for (row,) in select([self], rest, *values)]


def select(models: Sequence[Columns[Any]], rest: str, *values: object) -> list[list[Any]]:
    """Run `SELECT <the models' columns> <rest>`, and return an object of each for every row."""
    found = []
    for row in execute(f"SELECT {', '.join(map(str, models))} {rest}", *values):
        objects, start = [], 0
        for columns in models:
            objects.append(columns.build(row[start : start + columns.width]))
            start += columns.width
        found.append(objects)
    return found


def insert(row: models.Model) -> None:
    """Insert an object, and give it its key if it has none. No `save` or signal runs."""
    query, fields = insertion(type(row), needs_a_key=row.pk is None)
    for (key,) in execute(query, *_values(row, fields)):
        row.pk = key
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


@cache
def insertion(model: Any, *, needs_a_key: bool) -> tuple[str, list[Any]]:
    """Return the query that inserts one row of a model, and the fields whose values it takes."""
    key = model._meta.pk
    fields = [each for each in model._meta.concrete_fields if not (needs_a_key and each is key)]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    query = f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({marks(fields)})'
    return query + (f' RETURNING "{key.column}"' if needs_a_key else ""), fields


def update(row: models.Model, *names: str) -> None:
    """Write some of an object's fields. No `save` or signal runs."""
    query, fields = _update(type(row), names)
    execute(query, *_values(row, fields))


@lru_cache(512)
def _with_question_marks(query: str) -> str:
    return query.replace("%s", "?")


def _as_aware(moment: datetime) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


_CONVERTERS: dict[type, Callable[[Any], object]] = {
    models.BooleanField: bool,
    models.DateTimeField: _as_aware,
    models.JSONField: json.loads,
}


def _values(row: models.Model, fields: Iterable["models.Field[Any, Any]"]) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    values = ((field, getattr(row, field.attname)) for field in fields)
    return [
        value if type(value) in _PLAIN else field.get_db_prep_save(value, connection)
        for field, value in values
    ]


@cache
def _update(model: Any, names: tuple[str, ...]) -> tuple[str, list[Any]]:
    key, fields = model._meta.pk, [model._meta.get_field(name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    query = f'UPDATE "{model._meta.db_table}" SET {changes} WHERE "{key.column}" = %s'
    return query, [*fields, key]
