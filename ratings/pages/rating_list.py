"""Serves the rating list: as a page to sort and print, as CSV, and as a table for another site."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from csp.decorators import csp_replace
from django import forms
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.clickjacking import xframe_options_exempt

from chessdada.players.groups import groups, visibility
from chessdada.players.groups.visibility import club_of, viewer_of
from chessdada.players.models import Player
from chessdada.players.names.shown_names import ShownNames
from chessdada.refusal import Refusal
from chessdada.web.addresses import absolute
from chessdada.web.admin_lists import DayField
from chessdada.web.viewer import Viewer
from ratings.rankings import rating_list
from ratings.rankings.rating_list import Row

ROWS_PER_PAGE = 500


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
    names = ShownNames(visitor, visibility.namesakes_of(request))
    context = _context(request, visitor) | {"shown_names": names}
    return render(request, "ratings/rating_list_embed.html", context)


def download(request: HttpRequest) -> HttpResponseBase:
    viewer, since = viewer_of(request), _since(SinceForm(request.GET))
    listed = _listed(request, viewer)
    ids = rating_list.in_order(listed, _order(request), viewer, since)
    return rating_list.as_csv(_rows(listed, ids, viewer, since))


def _since(form: SinceForm) -> date:
    return (form.is_valid() and form.cleaned_data["since"]) or rating_list.default_since()


def _order(request: HttpRequest) -> str:
    asked = request.GET.get("sort", "")
    return asked if asked in rating_list.ORDERS else "rating"


def _listed(request: HttpRequest, viewer: Viewer) -> QuerySet[Player]:
    try:
        listed = rating_list.listed(viewer, request.GET.get("group", ""))
    except Refusal:
        raise Http404 from None
    return rating_list.having_played(listed) if request.GET.get("played") else listed


def _rows(listed: QuerySet[Player], ids: Sequence[int], viewer: Viewer, since: date) -> list[Row]:
    found = listed.in_bulk(ids)
    return rating_list.rows(listed, [found[id] for id in ids if id in found], viewer, since)


def _context(request: HttpRequest, viewer: Viewer) -> dict[str, Any]:
    since, order = _since(form := SinceForm(request.GET)), _order(request)
    listed, slug = _listed(request, viewer), request.GET.get("group")
    ids = rating_list.in_order(listed, order, viewer, since)
    page = Paginator(ids, ROWS_PER_PAGE).get_page(request.GET.get("page"))
    return {
        "page": page,
        "rows": _rows(listed, list(page), viewer, since),
        "since": since,
        "since_errors": form.errors.get("since"),
        "group": groups.find(slug, viewer) if slug else None,
        "played": bool(request.GET.get("played")),
        "sort": order,
        "today": timezone.localdate(),
    }
