"""Pages share a few database connections, so none may keep one while it waits."""

from django.db import connection
from django.http import HttpRequest, HttpResponse

from chessdada.wire.views import View


def give_back() -> None:
    """The next query takes another."""
    if not connection.in_atomic_block:
        connection.close()


def give_back_before_sending(view: View) -> View:
    """Middleware. Django would keep the connection until the client had read the answer."""

    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            return view(request)
        finally:
            give_back()

    return middleware
