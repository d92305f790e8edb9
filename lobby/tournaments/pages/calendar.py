"""The calendar feed of tournaments, to which a phone or a mail program can subscribe."""

from datetime import timedelta

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.views.decorators.cache import never_cache

from chessdada.players.groups import visibility
from chessdada.players.models import Player
from chessdada.refusal import Code, Refusal
from chessdada.web.addresses import absolute
from chessdada.web.viewer import Viewer
from chessdada.words import gettext
from lobby.tournaments import systems
from lobby.tournaments.models import Tournament
from lobby.tournaments.play import timetable

MAX_TOURNAMENTS = 200
KEPT_FOR = timedelta(days=90)  # after the finish
USUAL_LENGTH = timedelta(hours=2)


def address(request: HttpRequest) -> str:
    """Return the feed's address. A member's has a key, since a calendar cannot sign in."""
    user = request.user
    query = {"key": _key(user)} if isinstance(user, Player) and not user.is_stranger else {}
    return absolute(request, reverse("tournament-calendar", query=query))


@never_cache
def feed(request: HttpRequest) -> HttpResponse:
    from icalendar import Calendar, Event  # It is slow to load, and few requests need it.

    (viewer := _viewer(request)).check_may_enter()
    name, now = visibility.club_of(request).name, timezone.now()
    calendar = Calendar({"VERSION": "2.0", "PRODID": "-//ChessDada//Tournaments//EN"})
    for key in ("NAME", "X-WR-CALNAME"):
        calendar.add(key, name)
    current = Q(finished_at=None) | Q(finished_at__gt=now - KEPT_FOR)
    found = Tournament.objects.seen_by(viewer).filter(current).order_by("-created_at")
    for tournament in found[:MAX_TOURNAMENTS]:
        link, system = absolute(request, tournament.get_absolute_url()), systems.of(tournament)
        length = timedelta(minutes=tournament.minutes) if tournament.minutes else USUAL_LENGTH
        first = {1: tournament.starts_at} if tournament.starts_at else {}
        for round, start in (first | timetable.coming_starts(tournament)).items():
            event = Event()
            event.add("UID", f"{tournament.id}-{round}@chessdada")
            event.add(
                "SUMMARY",
                gettext("%(tournament)s, round %(round)s", tournament=tournament, round=round)
                if round > 1
                else tournament.name,
            )
            event.add("DESCRIPTION", f"{system.name}, {system.way}\n{link}")
            for key, value in {"DTSTAMP": now, "DTSTART": start, "DTEND": start + length}.items():
                event.add(key, value)
            event.add("URL", link)
            calendar.add_component(event)
    return HttpResponse(calendar.to_ical(), "text/calendar; charset=utf-8")


def _viewer(request: HttpRequest) -> Viewer:
    if "key" not in request.GET:
        return visibility.viewer_of(request)
    id = (key := request.GET["key"]).partition("-")[0]
    is_an_id = id.isascii() and id.isdecimal() and len(id) < 18
    player = Player.objects.filter(id=id, is_active=True).first() if is_an_id else None
    if player is None or not constant_time_compare(key, _key(player)):
        raise Refusal(
            Code.NOT_FOUND, gettext("This calendar’s link no longer works. Get a new one.")
        )
    return visibility.viewer(player.id)


def _key(player: Player) -> str:
    """Return a member's key, which changes with their password."""
    digest = salted_hmac("tournaments.calendar", f"{player.id} {player.get_session_auth_hash()}")
    return f"{player.id}-{digest.hexdigest()}"
