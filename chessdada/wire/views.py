"""What a view is, and a way to keep a costly one from crowding out the games."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from django.http import HttpRequest, HttpResponse

P = ParamSpec("P")
Result = TypeVar("Result")
View = Callable[[HttpRequest], HttpResponse]

_turn = threading.Lock()


def one_at_a_time(view: Callable[P, Result]) -> Callable[P, Result]:
    """Each busy thread takes a share of the interpreter from the event loop. These take one."""

    @wraps(view)
    def in_turn(*args: P.args, **kwargs: P.kwargs) -> Result:
        with _turn:
            return view(*args, **kwargs)

    return in_turn
