"""The pages of a series: its table, that table for another site's frame, and its form."""

from typing import Any

from csp.decorators import csp_replace
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.clickjacking import xframe_options_exempt

from chessdada.players.groups import authority, visibility
from chessdada.players.groups.visibility import club_of, viewer_of
from chessdada.players.names.shown_names import ShownNames
from chessdada.web import previews
from chessdada.web.addresses import absolute
from chessdada.web.refusing import refusal_shown_on
from chessdada.web.viewer import Viewer
from chessdada.words import gettext
from lobby.series import editing, standings
from lobby.series.forms import SeriesForm, fields_of
from lobby.series.models import NoSuchSeries, Series
from lobby.tournaments.models import Tournament, posted_or_new_id

SERIES_PER_PAGE, ROWS_PER_PAGE, MAX_OFFERED = 50, 300, 200


def listed(request: HttpRequest) -> HttpResponse:
    found = Series.objects.seen_by(viewer_of(request)).newest_first()
    shown = Paginator(found, SERIES_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "series/list.html", {"page": shown})


def page(request: HttpRequest, id: str) -> HttpResponse:
    series = Series.objects.find(id, viewer := viewer_of(request))
    context = _table(request, series, viewer)
    tournaments = context["tournaments"]
    if series.is_organised_by(viewer):
        context |= {"is_organiser": True, "latest": tournaments[-1] if tournaments else None}
        if not club_of(request).members_only and any(not each.group_id for each in tournaments):
            context["embed"] = absolute(request, reverse("series-embed", args=[id]))
    context["has_limited"] = any(each.group_id for each in tournaments)
    return render(request, "series/series.html", context)


@xframe_options_exempt
@csp_replace({"frame-ancestors": ["*"]})  # type: ignore[arg-type]  # Its type allows no `id`.
def embed(request: HttpRequest, id: str) -> HttpResponse:
    """Render the bare table as a visitor sees it, whoever asks, since any site may frame it."""
    visitor = visibility.viewer(None, club_of(request))
    if not visitor.may_enter:
        return render(request, "series/embed.html", status=403)
    try:
        series = Series.objects.find(id, visitor)
    except NoSuchSeries:
        return render(request, "series/embed.html", status=404)
    names = ShownNames(visitor, visibility.namesakes_of(request))
    context = _table(request, series, visitor) | {"shown_names": names, "framed": True}
    return render(request, "series/embed.html", context)


def create(request: HttpRequest) -> HttpResponse:
    authority.check_organiser(viewer := viewer_of(request))
    id = posted_or_new_id(request.POST.get("id", ""))
    form = SeriesForm(request.POST or None, {})
    if form.is_valid():
        with refusal_shown_on(form):
            return redirect(editing.create(form.terms(), viewer, id))
    return _form_page(request, form, {"id": id})


def edit(request: HttpRequest, id: str) -> HttpResponse:
    series = Series.objects.find(id, viewer := viewer_of(request))
    series.check_organiser(viewer)
    if "delete" in request.POST:
        editing.delete(id, viewer)
        messages.success(
            request,
            gettext("The series %(series)s is deleted. Its tournaments stay.", series=series),
        )
        return redirect("tournaments")
    previewed = previews.posted(request) or editing.fingerprint(series)
    form = SeriesForm(request.POST or None, fields_of(series))
    if form.is_valid():
        with refusal_shown_on(form):
            try:
                return redirect(editing.change(id, form.terms(), viewer, previewed))
            except editing.Outdated as outdated:
                messages.error(request, outdated.message)
                return redirect("edit-series", id)
    return _form_page(request, form, {"series": series, "previewed": previewed})


def _table(request: HttpRequest, series: Series, viewer: Viewer) -> dict[str, Any]:
    table = standings.table(series, viewer, request)
    return {
        "series": series,
        "tournaments": table.tournaments,
        "page": Paginator(table.rows, ROWS_PER_PAGE).get_page(request.GET.get("page")),
        "own_id": viewer.player,
        "is_provisional": any(each.is_running for each in table.tournaments),
    }


def _form_page(request: HttpRequest, form: SeriesForm, context: dict[str, Any]) -> HttpResponse:
    """Render the form, which offers the organiser's latest tournaments and any that are ticked."""
    viewer, ticked = viewer_of(request), set(form["tournaments"].value() or ())
    theirs = Tournament.objects.organised_by(viewer).order_by("-created_at", "id")
    ids = list(theirs.values_list("id", flat=True))
    offered = theirs.filter(id__in=[*ids[:MAX_OFFERED], *ticked.intersection(ids)])
    groups = dict(authority.organised(viewer).values_list("id", "name"))
    choices = [(each, each.id in ticked, groups.get(each.group_id or 0)) for each in offered]
    choices.sort(key=lambda choice: choice[0].id not in ticked)
    return render(request, "series/form.html", context | {"form": form, "choices": choices})
