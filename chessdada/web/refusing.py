"""Turns a page's `Refusal` into a page that gives its cause."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import render

from chessdada.refusal import Code, Refusal
from chessdada.web.statuses import STATUSES

Page = Callable[..., HttpResponseBase]


def shows_refusals(page: Page) -> Page:
    @wraps(page)
    def showing(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        try:
            return page(request, **parts)
        except Refusal as refusal:
            if refusal.code is Code.NOT_FOUND:
                raise Http404 from None
            shown = {"title": "That cannot be done", "advice": refusal.message}
            return render(request, "site/error.html", shown, status=STATUSES[refusal.code])

    return showing
