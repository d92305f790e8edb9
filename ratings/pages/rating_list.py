"""Serves the rating list: as a page to sort and print, as CSV, and as a table for another site."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Any

from csp.decorators import csp_replace
from django import forms
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.clickjacking import xframe_options_exempt

from chessdada.players.bands import PROVISIONAL_GAMES
from chessdada.players.groups import groups, visibility
from chessdada.players.groups.visibility import club_of, viewer_of
from chessdada.players.models import Player
from chessdada.players.names.shown_names import ShownNames
from chessdada.refusal import Refusal
from chessdada.web.addresses import absolute
from chessdada.web.admin_lists import DayField
from chessdada.web.days import site_date
from chessdada.web.viewer import Viewer
from chessdada.words import and_list
from ratings.rankings import leaderboard, rating_list
from ratings.rankings.past_list import PastList, past_day
from ratings.rankings.rating_list import Row

ROWS_PER_PAGE = 500
LEADERBOARD = "leaderboard"  # the value of `played` that keeps only established, active players


class DaysForm(forms.Form):
    """Asks for the list's day, and for the day from which its changes are counted."""

    on = DayField(required=False)
    since = DayField(required=False)

    def clean_on(self) -> date | None:
        try:
            return past_day(self.cleaned_data["on"])
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None

    def days(self) -> tuple[date | None, date]:
        """Return `on` if it is in the past, and `since`. Each has a default for a faulty value."""
        self.full_clean()
        on, since = self.cleaned_data.get("on"), self.cleaned_data.get("since")
        # Whoever goes back to an earlier list also sends the `since` that the form was showing.
        if since is None or (on and since > on):
            since = rating_list.default_since(on)
        return on, since


def page(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    context = _leaderboard_notes(request) if _played(request) == LEADERBOARD else {}
    context |= _context(request, viewer) | {"groups": groups.seen_by(viewer)}
    context["embed"] = _embed_address(request, context)
    return render(request, "ratings/rating_list.html", context)


def to_leaderboard(request: HttpRequest) -> HttpResponse:
    """Lead to the rating list with the leaderboard's filter, and keep any player to be shown."""
    shown = {"player": name} if (name := request.GET.get("player")) else {}
    return redirect(reverse("rating-list", query={"played": LEADERBOARD} | shown))


def _leaderboard_notes(request: HttpRequest) -> dict[str, Any]:
    """Return who is on the leaderboard, and the viewer's place on it or what they still lack."""
    notes: dict[str, Any] = {"games": PROVISIONAL_GAMES, "days": leaderboard.ACTIVE_DAYS}
    if isinstance(me := request.user, Player):
        me.note_visit()
        lacking = leaderboard.lacking(me)
        notes |= {
            "lacking": and_list(lacking),
            "my_place": None if lacking else leaderboard.place(me),
        }
    return notes


def _embed_address(request: HttpRequest, shown: dict[str, Any]) -> str:
    """Return the address of a frame with the page's choices.

    Visitors see no groups, so the group is left out. So is `since` for today's list, where the
    period should move on with the days.
    """
    choices = {"played": shown["played"]} if shown["played"] else {}
    if shown["sort"] != "rating":
        choices["sort"] = shown["sort"]
    if shown["on"]:
        choices |= {day: shown[day].isoformat() for day in ("on", "since")}
    return absolute(request, reverse("rating-list-embed", query=choices))


@xframe_options_exempt
@csp_replace({"frame-ancestors": ["*"]})
def embed(request: HttpRequest) -> HttpResponse:
    """Render the bare table as a visitor sees it, whoever asks, since any site may frame it."""
    visitor = visibility.viewer(None, club_of(request))
    if not visitor.may_enter or request.GET.get("group"):
        return render(request, "ratings/rating_list_embed.html", status=403)
    names = ShownNames(visitor, visibility.namesakes_of(request))
    context = _context(request, visitor) | {"shown_names": names}
    return render(request, "ratings/rating_list_embed.html", context)


def download(request: HttpRequest) -> HttpResponseBase:
    form = DaysForm(request.GET)
    if "on" in form.errors:  # A file could not say that it is another day's list. The page does.
        return redirect(f"{reverse('rating-list')}?{request.GET.urlencode()}")
    ids, rows_of = _list(request, viewer_of(request), *form.days())
    return rating_list.as_csv(rows_of(ids))


def _order(request: HttpRequest) -> str:
    asked = request.GET.get("sort", "")
    return asked if asked in rating_list.ORDERS else "rating"


def _played(request: HttpRequest) -> str:
    asked = request.GET.get("played", "")
    return asked if asked in ("", LEADERBOARD) else "yes"


def _list(
    request: HttpRequest, viewer: Viewer, on: date | None, since: date
) -> tuple[list[int], Callable[[Sequence[int]], list[Row]]]:
    """Return the listed players' ids in order, and a function that gives the rows for some ids."""
    try:
        listed = rating_list.listed(viewer, request.GET.get("group", ""))
    except Refusal:
        raise Http404 from None
    order, played = _order(request), _played(request) == "yes"
    if _played(request) == LEADERBOARD:
        listed = listed.filter(id__in=leaderboard.listed().values("id"))
    if on:
        past = PastList(listed, viewer, on, since, having_played=played)
        return past.in_order(order), past.rows
    listed = rating_list.having_played(listed) if played else listed
    ids = rating_list.in_order(listed, order, viewer, since)
    return ids, lambda some: _rows(listed, some, viewer, since)


def _rows(listed: QuerySet[Player], ids: Sequence[int], viewer: Viewer, since: date) -> list[Row]:
    found = listed.in_bulk(ids)
    return rating_list.rows(listed, [found[id] for id in ids if id in found], viewer, since)


def _context(request: HttpRequest, viewer: Viewer) -> dict[str, Any]:
    on, since = (form := DaysForm(request.GET)).days()
    (ids, rows_of), slug = _list(request, viewer, on, since), request.GET.get("group")
    name = request.GET.get("player")
    shown = Player.objects.named(name).first() if name else None
    number = ids.index(shown.id) // ROWS_PER_PAGE + 1 if shown and shown.id in ids else None
    page = Paginator(ids, ROWS_PER_PAGE).get_page(request.GET.get("page") or number)
    return {
        "shown": shown and shown.username,
        "page": page,
        "rows": rows_of(list(page)),
        "on": on,
        "on_errors": form.errors.get("on"),
        "since": since,
        "since_errors": form.errors.get("since"),
        "group": groups.find(slug, viewer) if slug else None,
        "played": _played(request),
        "sort": _order(request),
        "today": site_date(),
    }
