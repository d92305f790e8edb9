"""The lobby, room and table pages."""

import segno
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from chessdada.players.groups.visibility import club_of, viewer_of
from chessdada.refusal import BadMessage
from chessdada.web.addresses import absolute, is_local
from chessdada.words import and_list, gettext
from games.models import Game
from games.rules import set_positions, terms
from lobby import home, usual_hours
from lobby.chat import lines
from lobby.daily.views import registered_player
from lobby.matchmaking.presets import PRESETS
from lobby.models import AlertWish, Room
from lobby.tables import finding


@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    """Show everyone who is online, beside the first room's tables."""
    rooms = list(Room.objects.seen_by(viewer_of(request)))
    if "fen" in request.GET and (unrated := [room for room in rooms if not room.rated]):
        return redirect(f"{unrated[0].get_absolute_url()}?{request.GET.urlencode()}")
    if not rooms:
        raise Http404
    return _room_page(request, rooms[0], rooms, whole_site=True)


@never_cache
def room(request: HttpRequest, slug: str) -> HttpResponse:
    rooms = Room.objects.seen_by(viewer_of(request))
    return _room_page(request, get_object_or_404(rooms, slug=slug), list(rooms), whole_site=False)


@never_cache
def results(request: HttpRequest) -> HttpResponse:
    """Return the lobby's card of recent results afresh."""
    return render(request, "lobby/results.html", home.recent_results(viewer_of(request)))


@never_cache
def table(request: HttpRequest, id: str) -> HttpResponse:
    viewer = viewer_of(request)
    waiting = finding.tables().seen().filter(viewer.group_is_seen("room__group"), game=None)
    found = waiting.filter(id=id).first()
    if found:
        link = absolute(request, found.get_absolute_url())
        context = {"table": found, "link": link, "must_sign_in": _must_sign_in(request)}
        if found.host == request.user:
            context["qr"] = segno.make_qr(link).svg_data_uri(light="white", scale=8)
            context["local"] = is_local(link)
        return render(request, "lobby/table.html", context)
    if game := Game.objects.seen_by(viewer).filter(id=id).first():
        return redirect(game)
    return render(request, "lobby/table_closed.html", status=404)


def _room_page(
    request: HttpRequest, room: Room, rooms: list[Room], *, whole_site: bool
) -> HttpResponse:
    viewer, member = viewer_of(request), registered_player(request)
    context = {
        "room": room,
        "rooms": rooms,
        "whole_site": whole_site or "fen" in request.GET,  # A pupil may be in any room.
        "must_sign_in": _must_sign_in(request),
        "presets": PRESETS,
        "speeds": terms.SPEEDS,
        "max_minutes": terms.MAX_INITIAL_SECONDS // 60,
        "max_increment": terms.MAX_INCREMENT_SECONDS,
        "chat_open": lines.Switches.of(club_of(request), room).shown_to(viewer).chat_open,
        "usual_hours": and_list(usual_hours.seen_by(viewer)),
        "alert_speeds": AlertWish.speeds_of(member.id) if member else None,
        **home.contents(viewer),
        **_set_position(request.GET.get("fen"), room),
    }
    return render(request, "lobby/room.html", context)


def _set_position(text: str | None, room: Room) -> dict[str, str]:
    """Return the position that a page was opened to offer, or why it cannot be played."""
    try:
        fen = set_positions.checked(text)
    except BadMessage as refusal:
        return {"bad_position": refusal.message}
    if fen and room.rated:
        return {
            "bad_position": gettext("A set position needs an unrated room, and this one is rated.")
        }
    return {"fen": fen}


def _must_sign_in(request: HttpRequest) -> bool:
    return not registered_player(request) and not club_of(request).admits_guests
