"""Reads several queries that have the same order as if they were one."""

from __future__ import annotations

from operator import attrgetter
from typing import Any, TypeVar

from django.db.models import QuerySet

Row = TypeVar("Row")
# An ordered query, or several with one order and no row in common, to be read as one.
Rows = QuerySet[Any, Row] | tuple[QuerySet[Any, Row], ...]


def first(rows: Rows[Row], count: int) -> list[Row]:
    """Return the first `count` rows, merging several queries in their common order."""
    parts = parts_of(rows)
    found = [row for part in parts for row in part[:count]]
    if len(parts) > 1:
        for name in reversed(order_of(parts[0])):
            found.sort(key=attrgetter(name.lstrip("-")), reverse=name.startswith("-"))
    return found[:count]


def parts_of(rows: Rows[Row]) -> tuple[QuerySet[Any, Row], ...]:
    return rows if isinstance(rows, tuple) else (rows,)


def order_of(rows: QuerySet[Any, Row]) -> list[str]:
    return [str(name) for name in rows.query.order_by]
