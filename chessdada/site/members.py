"""The directory of members."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chessdada.live.process.serving import process_of
from chessdada.players import schemas
from chessdada.players.groups import groups
from chessdada.players.groups.visibility import viewer_of
from chessdada.players.names import directory
from chessdada.web.refusing import shows_refusals
from lobby.presence import online

ROWS_PER_PAGE = 100


@shows_refusals
def members(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    words, group = request.GET.get("q", ""), request.GET.get("group", "")
    found = directory.search(viewer, words, group).defer(*schemas.UNSHOWN)
    page = Paginator(found, ROWS_PER_PAGE).get_page(request.GET.get("page"))
    here = online.players(process_of(request).clock.now()).filter(id__in=[row.id for row in page])
    ids_online = {viewer.player, *here.values_list("id", flat=True)}
    context = {
        "page": page,
        "rows": [(schemas.profile(row, viewer), row.id in ids_online) for row in page],
        "groups": groups.seen_by(viewer),
        "group": group,
        "words": words[: directory.MAX_SEARCH],
    }
    return render(request, "site/members.html", context)
