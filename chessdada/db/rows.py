"""Writes rows by statements that are built only once. No `save`, signal or cascade runs."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Field, Model

from chessdada.db import statements

_PLAIN = {int, float, bool, str, type(None)}  # Every driver takes these as they are.


def insert(row: Model) -> None:
    """A row without a key is given its new one."""
    sql, fields = _insertion(type(row), row.pk is None)
    connection = statements.current()
    for (key,) in statements.run(connection, sql, _values(row, fields, connection)):
        row.pk = key
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update(row: Model, *names: str) -> None:
    sql, fields = _update(type(row), names)
    connection = statements.current()
    statements.run(connection, sql, _values(row, fields, connection))


def delete(model: type[Model], name: str, value: int | str) -> None:
    """Delete the rows in which a field has a value."""
    statements.run(statements.current(), _deletion(model, name), [value])


def _values(row: Model, fields: Iterable["Field[Any, Any]"], connection: Any) -> list[Any]:
    values = ((field, getattr(row, field.attname)) for field in fields)
    return [
        value if type(value) in _PLAIN else field.get_db_prep_save(value, connection)
        for field, value in values
    ]


@cache
def _insertion(model: Any, needs_a_key: bool) -> tuple[str, list[Any]]:
    key = model._meta.pk
    fields = [each for each in model._meta.concrete_fields if not (needs_a_key and each is key)]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    marks = ", ".join("%s" for _ in fields)
    sql = f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({marks})'
    return sql + (f' RETURNING "{key.column}"' if needs_a_key else ""), fields


@cache
def _update(model: Any, names: tuple[str, ...]) -> tuple[str, list[Any]]:
    key, fields = model._meta.pk, [model._meta.get_field(name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{model._meta.db_table}" SET {changes} WHERE "{key.column}" = %s', [
        *fields,
        key,
    ]


@cache
def _deletion(model: Any, name: str) -> str:
    return f'DELETE FROM "{model._meta.db_table}" WHERE "{model._meta.get_field(name).column}" = %s'
