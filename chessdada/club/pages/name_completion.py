"""Offers members' names to the organisers' pages, as one is typed."""

from django.http import HttpRequest, JsonResponse

from chessdada.club.pages.guard import for_organisers
from chessdada.club.results import checking, names
from chessdada.db.text import storable
from chessdada.web.viewer import Viewer

MAX_TYPED = 200


@for_organisers()
def complete(request: HttpRequest, viewer: Viewer) -> JsonResponse:
    typed = request.GET.get("typed", "")[:MAX_TYPED]
    found = names.completions(checking.playable(viewer), typed) if storable(typed) else []
    return JsonResponse({"names": list(map(str, found))})
