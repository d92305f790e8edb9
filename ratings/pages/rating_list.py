"""Serves the rating list: as a page to sort and print, as CSV, and as a table for another site."""

from collections.abc import Callable
from datetime import date
from typing import Any

from csp.decorators import csp_replace
from django import forms
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.clickjacking import xframe_options_exempt

from chessdada.players import full_names, groups, visibility
from chessdada.players.visibility import club_of, viewer_of
from chessdada.refusal import Refusal
from chessdada.web.addresses import absolute
from chessdada.web.admin_lists import DayField
from chessdada.web.viewer import Viewer
from ratings import rating_list
from ratings.rating_list import Row

ROWS_PER_PAGE = 500
ORDERS: dict[str, Callable[[Row], Any]] = {
    "rating": lambda row: (row.place, ORDERS["name"](row)),
    "name": lambda row: full_names.folded(row.player.full_name or row.player.name),
    "games": lambda row: -row.player.games,
    "change": lambda row: -row.change,
}


class SinceForm(forms.Form):
    since = DayField(label="Change since", required=False)


def page(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    context = _context(request, viewer) | {
        "groups": groups.seen_by(viewer),
        "embed": absolute(request, "/rating-list/embed"),
    }
    return render(request, "ratings/rating_list.html", context)


@xframe_options_exempt
@csp_replace({"frame-ancestors": ["*"]})
def embed(request: HttpRequest) -> HttpResponse:
    """Render the bare table as a visitor sees it, whoever asks, since any site may frame it."""
    visitor = visibility.viewer(None, club_of(request))
    if not visitor.may_enter:
        return render(request, "ratings/rating_list_embed.html", status=403)
    return render(request, "ratings/rating_list_embed.html", _context(request, visitor))


def download(request: HttpRequest) -> HttpResponseBase:
    return rating_list.as_csv(_rows(request, viewer_of(request), _since(SinceForm(request.GET))))


def _since(form: SinceForm) -> date:
    return (form.is_valid() and form.cleaned_data["since"]) or rating_list.default_since()


def _rows(request: HttpRequest, viewer: Viewer, since: date) -> list[Row]:
    try:
        listed = rating_list.listed(viewer, request.GET.get("group", ""))
    except Refusal:
        raise Http404 from None
    rows = rating_list.rows(listed, list(listed), viewer, since)
    return sorted(rows, key=ORDERS.get(request.GET.get("sort", ""), ORDERS["rating"]))


def _context(request: HttpRequest, viewer: Viewer) -> dict[str, Any]:
    since = _since(form := SinceForm(request.GET))
    rows = _rows(request, viewer, since)
    slug, order = request.GET.get("group"), request.GET.get("sort", "")
    return {
        "page": Paginator(rows, ROWS_PER_PAGE).get_page(request.GET.get("page")),
        "since": since,
        "since_errors": form.errors.get("since"),
        "group": groups.find(slug, viewer) if slug else None,
        "sort": order if order in ORDERS else "rating",
        "today": timezone.localdate(),
    }
