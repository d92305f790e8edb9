"""The page that lists running, coming and past tournaments."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chessdada.live.feed.query_cache import cached
from chessdada.players.groups.visibility import viewer_of
from chessdada.players.models import Player
from chessdada.players.schemas import UNSHOWN
from lobby.tournaments import schemas
from lobby.tournaments.locking import renew_winners
from lobby.tournaments.models import Entrant, Status, Tournament
from lobby.tournaments.pages import calendar
from lobby.tournaments.topics import LISTED

MAX_CURRENT, PAST_PER_PAGE, RUNNING_IN_THE_LOBBY = 100, 30, 3
MAX_WINNERS_NAMED = 3

_CURRENT = Tournament.objects.filter(status__in=(Status.PLANNED, Status.RUNNING))


def tournaments(request: HttpRequest) -> HttpResponse:
    seen = schemas.described().seen_by(viewer_of(request))
    if name := request.GET.get("player"):
        theirs = Entrant.objects.filter(player__in=Player.objects.named(name))
        seen = seen.filter(id__in=theirs.values("tournament"))
    coming = seen.filter(status=Status.PLANNED).order_by(
        F("starts_at").asc(nulls_last=True), "created_at"
    )
    past = seen.filter(status=Status.FINISHED).order_by("-finished_at", "id")
    page = Paginator(past, PAST_PER_PAGE).get_page(request.GET.get("page"))
    _add_winners(list(page))
    context = {
        "running": seen.filter(status=Status.RUNNING).order_by("-started_at")[:MAX_CURRENT],
        "coming": coming[:MAX_CURRENT],
        "page": page,
        "player": name,
        "calendar": calendar.address(request),
    }
    return render(request, "tournaments/list.html", context)


def _add_winners(finished: list[Any]) -> None:
    """Give each tournament its winning players, as `won_by`."""
    for each in finished:
        if each.winners is None:  # It was finished by a release that did not store them.
            each.winners = renew_winners(each.id).winners
    ids = {id for each in finished for id in each.winners[:MAX_WINNERS_NAMED]}
    players = Player.objects.defer(*UNSHOWN).in_bulk(ids)
    for each in finished:
        each.won_by = [players[id] for id in each.winners[:MAX_WINNERS_NAMED] if id in players]


def current(request: HttpRequest) -> HttpResponse:
    """Render only the lobby's card, for its script."""
    return render(request, "tournaments/in_the_lobby.html", in_the_lobby(request))


def in_the_lobby(request: HttpRequest) -> dict[str, list[Tournament]]:
    """Return the context of the lobby's card: the running tournaments, and the next one."""
    if not cached(request, LISTED(), _CURRENT.exists):
        return {"tournaments": []}
    seen = _CURRENT.seen_by(viewer_of(request))
    soonest = seen.order_by(F("starts_at").asc(nulls_last=True), "-created_at")[:MAX_CURRENT]
    running = [each for each in soonest if each.is_running][:RUNNING_IN_THE_LOBBY]
    return {"tournaments": running + [each for each in soonest if each.is_planned][:1]}
