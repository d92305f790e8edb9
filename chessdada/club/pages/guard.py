"""Keeps an organiser's page from everyone else, and reads the ids that its forms send."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from chessdada.players.groups import authority
from chessdada.players.groups.visibility import viewer_of
from chessdada.players.models import Player
from chessdada.web.refusing import Page, shows_refusals


def for_organisers(or_admins_who_may: str = "") -> Callable[[Page], Page]:
    """Decorate a view that takes the request and its `Viewer`. A refusal becomes an error page.

    An admin who has the permission `or_admins_who_may` counts as a site organiser on that page.
    """

    def decorate(page: Page) -> Page:
        @wraps(page)
        @never_cache
        @sensitive_post_parameters()
        @login_required
        @shows_refusals
        def guarded(request: HttpRequest, **parts: Any) -> Any:
            viewer, user = viewer_of(request), organiser_of(request)
            if or_admins_who_may and user.is_staff and user.has_perm(or_admins_who_may):
                viewer = replace(viewer, organises_site=True)
            authority.check_organiser(viewer)
            return page(request, viewer, **parts)

        return guarded

    return decorate


def organiser_of(request: HttpRequest) -> Player:
    assert isinstance(request.user, Player)
    return request.user


def ids_in(texts: Iterable[str]) -> list[int]:
    """Return those of a form's values that could be a row's id."""
    return [int(each) for each in texts if each.isascii() and each.isdigit() and len(each) < 16]
