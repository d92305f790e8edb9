"""Queries that are written with the ORM but compiled only once.

Django takes many times as long to build a query as the database takes to answer it, and a
game's start and end are forty queries.
"""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from operator import itemgetter
from typing import Any, Generic, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Expression, FloatField, QuerySet
from django.db.models.base import ModelState
from django.db.models.query import FlatValuesListIterable, ModelIterable

from chessdada.db import statements

P = ParamSpec("P")
Row = TypeVar("Row")


class Prepared(Generic[P, Row]):
    """Decorates a function that returns a queryset. Calling it then returns the rows.

    The function sees placeholders, so it may only pass its arguments on to filters. They are
    positional, and each is an integer, a string or, for `__in`, a collection of those.
    """

    many = False

    def __init__(self, build: Callable[P, QuerySet[Any, Row]]) -> None:
        self.build = build
        self._compiled: dict[tuple[int | None, ...], _Compiled] = {}

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[Row]:
        assert not kwargs, "Its arguments are positional."
        values: list[object] = []
        sizes: list[int | None] = []
        for argument in args:
            if isinstance(argument, int | str):
                values.append(argument)
                sizes.append(None)
            elif padded := _padded(argument):
                values += padded
                sizes.append(len(padded))
            else:
                return []
        shape = tuple(sizes)
        if shape not in self._compiled:
            build: Any = self.build
            self._compiled[shape] = _Compiled(build(*_placeholders(shape)), self.many)
        return self._compiled[shape].run(values)

    def first(self, *args: P.args, **kwargs: P.kwargs) -> Row | None:
        return next(iter(self(*args, **kwargs)), None)


class PreparedList(Prepared[P, Row]):
    """For a query that often finds many rows: see `statements.run_for_many`."""

    many = True


def _padded(items: Any) -> list[object]:
    """To a power of two, by repeating one, so that a few statements serve every length."""
    assert isinstance(items, Collection)
    listed = list(items)
    return listed + listed[:1] * ((1 << (len(listed) - 1).bit_length()) - len(listed))


class _Position:
    def __init__(self, index: int) -> None:
        self.index = index


class _Placeholder(Expression):
    def __init__(self, start: int, size: int) -> None:
        super().__init__()
        self.positions = range(start, start + size)

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        marks = ", ".join("%s" for _ in self.positions)
        return f"({marks})", [_Position(index) for index in self.positions]


def _placeholders(sizes: tuple[int | None, ...]) -> Iterator[_Placeholder]:
    start = 0
    for size in sizes:
        yield _Placeholder(start, size or 1)
        start += size or 1


class _Compiled:
    """This leans on the compiler as `ModelIterable` does, and a test holds the two equal."""

    def __init__(self, rows: Any, many: bool) -> None:
        compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._parameters = compiler.as_sql()
        columns = [each[0] for each in compiler.select[: compiler.col_count]]
        assert not (many and any(isinstance(each.output_field, FloatField) for each in columns))
        self._run = statements.run
        if many:
            self._run = partial(statements.run_for_many, width=len(columns))
        self._converters = list(compiler.get_converters(columns).items())
        self._make: Callable[[Any], Any] = tuple
        if rows._iterable_class is FlatValuesListIterable:
            self._make = itemgetter(0)
        elif rows._iterable_class is ModelIterable:
            self._make = _Maker(compiler.klass_info, columns, compiler.annotation_col_map)

    def run(self, values: list[object]) -> list[Any]:
        connection = statements.current()
        bound = [
            values[each.index] if type(each) is _Position else each for each in self._parameters
        ]
        rows = self._run(connection, self._sql, bound)
        if self._converters:
            rows = [self._converted(list(row), connection) for row in rows]
        return list(map(self._make, rows))

    def _converted(self, row: list[Any], connection: Any) -> list[Any]:
        for index, (converters, expression) in self._converters:
            if row[index] is not None:
                for convert in converters:
                    row[index] = convert(row[index], expression, connection)
        return row


class _Maker:
    """Turns a row into a model and those that were selected with it, as unpickling would."""

    def __init__(self, info: Any, columns: list[Any], annotations: dict[str, int]) -> None:
        self._model = info["model"]
        places = {columns[index].target.attname: index for index in info["select_fields"]}
        self._key = places[self._model._meta.pk.attname]
        self._names, self._values = (
            [*places, *annotations],
            [*places.values(), *annotations.values()],
        )
        self._related = [
            (each["local_setter"], _Maker(each, columns, {}))
            for each in info.get("related_klass_infos", ())
        ]

    def __call__(self, row: Any) -> Any:
        if row[self._key] is None:
            return None
        instance = self._model.__new__(self._model)
        vars(instance).update(zip(self._names, map(row.__getitem__, self._values), strict=True))
        instance._state = state = ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        for attach, make in self._related:
            attach(instance, make(row))
        return instance
