"""Turns a `Refusal` into a status, a page that gives its cause, or an error on a form."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import URLPattern, path
from django.views.decorators.cache import never_cache

from chessdada.refusal import Code, Refusal
from chessdada.words import Text, gettext

Page = Callable[..., HttpResponseBase]

STATUSES = {
    Code.NOT_SIGNED_IN: 401,
    Code.FORBIDDEN: 403,
    Code.NOT_FOUND: 404,
    Code.UNRATED: 404,
    Code.NAME_TAKEN: 409,
    Code.NO_PAIRING: 409,
    Code.NOT_NOW: 409,
    Code.HOST_AWAY: 409,
    Code.ALREADY_PLAYING: 409,
    Code.TOO_LARGE: 413,
    Code.BAD_MESSAGE: 422,
    Code.RATE_LIMITED: 429,
    Code.UNAVAILABLE: 503,
}


def error_page(request: HttpRequest | None, title: str, advice: Text, status: int) -> HttpResponse:
    """Render an error page. Without the request it reads no database, and names no club."""
    return render(request, "site/error.html", {"title": title, "advice": advice}, status=status)


def shows_refusals(page: Page) -> Page:
    @wraps(page)
    def showing(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        try:
            return page(request, **parts)
        except Refusal as refusal:
            if refusal.code is Code.NOT_FOUND:
                raise Http404 from None
            return error_page(
                request, gettext("That cannot be done"), refusal.message, STATUSES[refusal.code]
            )

    return showing


def page_at(address: str, view: Page, name: str) -> URLPattern:
    """Route a page that shows its refusals and is never cached."""
    return path(address, never_cache(shows_refusals(view)), name=name)


@contextmanager
def refusal_shown_on(form: BaseForm) -> Iterator[None]:
    """End the block at a refusal, and add that to the form's errors, beside its field if any."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)
