"""Pages share a few database connections, so none may keep one while it waits."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from django.db import connection

from chessdada.wire.views import View

P = ParamSpec("P")
Result = TypeVar("Result")


def give_back() -> None:
    """The next query takes another."""
    if not connection.in_atomic_block:
        connection.close()


def giving_back(work: Callable[P, Result]) -> Callable[P, Result]:
    """For whatever may query on a thread that outlives it."""

    @wraps(work)
    def then_give_back(*args: P.args, **kwargs: P.kwargs) -> Result:
        try:
            return work(*args, **kwargs)
        finally:
            give_back()

    return then_give_back


def give_back_before_sending(view: View) -> View:
    """Middleware. Django would keep the connection until the client had read the answer."""
    return giving_back(lambda request: view(request))
