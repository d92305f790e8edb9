"""Keeps an organiser's page from everyone else."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from chessdada.players import authority
from chessdada.players.models import Player
from chessdada.players.visibility import viewer_of
from chessdada.refusal import Code, Refusal
from chessdada.web.statuses import STATUSES

Page = Callable[..., HttpResponseBase]


def for_organisers(or_admins_who_may: str = "") -> Callable[[Page], Page]:
    """Decorate a view that takes the request and its `Viewer`. A refusal becomes an error page.

    An admin who has the permission `or_admins_who_may` counts as a site organiser on that page.
    """

    def decorate(page: Page) -> Page:
        @wraps(page)
        @never_cache
        @sensitive_post_parameters()
        @login_required
        def guarded(request: HttpRequest, **parts: Any) -> Any:
            viewer, user = viewer_of(request), organiser_of(request)
            if or_admins_who_may and user.is_staff and user.has_perm(or_admins_who_may):
                viewer = replace(viewer, organises_site=True)
            try:
                authority.check_organiser(viewer)
                return page(request, viewer, **parts)
            except Refusal as refusal:
                if refusal.code is Code.NOT_FOUND:
                    raise Http404 from None
                shown = {"title": "That cannot be done", "advice": refusal.message}
                return render(request, "site/error.html", shown, status=STATUSES[refusal.code])

        return guarded

    return decorate


def organiser_of(request: HttpRequest) -> Player:
    assert isinstance(request.user, Player)
    return request.user
