"""The type of a view, and the decorator that marks a view as taking a password."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

View = Callable[[HttpRequest], HttpResponse]


def takes_a_password(view: Callable[..., Any]) -> Callable[..., Any]:
    """Run a view's POSTs on the password threads, and keep it out of caches and error reports."""
    marked = never_cache(sensitive_post_parameters("password")(view))
    marked.takes_a_password = True  # type: ignore[attr-defined]
    return marked
