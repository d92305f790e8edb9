"""Queries for who is online, on the whole site or in one room."""

from collections import Counter
from collections.abc import Collection

from django.db.models import Count, Exists, F, Min, OuterRef, Q, QuerySet
from django.db.models.functions import Lower

from chessdada.players.models import Player
from lobby.models import LINGER_MS, Presence, Seat
from lobby.models.presence import Presences


def players(now: int, room: str | None = None) -> QuerySet[Player]:
    """Return everyone online, or those who have joined a room or sit in it, by name."""
    online = Player.objects.filter(id__in=_connections(now, room).values("player"))
    named = online.annotate(
        playing=F("seat__table__game"),
        playing_in=F("seat__table__game__group"),
        folded=Lower("username"),
    )
    return named.order_by("folded")


def attentive(players: Collection[int]) -> set[int]:
    """Return those of some players who are looking at the site."""
    return set(
        Presence.objects.attentive().filter(player__in=players).values_list("player", flat=True)
    )


def count(now: int, room: str | None = None) -> int:
    return _connections(now, room).people()


def counts_by_room(now: int) -> Counter[str]:
    """Return the `count` of every room, in two queries however many rooms there are."""
    here = _connections(now, None)
    joined = here.values_list("room").annotate(Count("player", distinct=True))
    theirs = here.filter(player=OuterRef("player"))
    only_seated = Seat.objects.filter(
        Exists(theirs), ~Exists(theirs.filter(room=OuterRef("table__room__slug")))
    )
    seated = only_seated.values_list("table__room__slug").annotate(Count("player"))
    return Counter(dict(joined)) + Counter(dict(seated))


def next_departure(now: int) -> int | None:
    """Return when the next closed connection stops counting as online."""
    lingering = Presence.objects.filter(closed_at__gt=now - LINGER_MS)
    closed_at: int | None = lingering.aggregate(first=Min("closed_at"))["first"]
    return None if closed_at is None else closed_at + LINGER_MS


def _connections(now: int, room: str | None) -> Presences:
    here = Presence.objects.since(now - LINGER_MS)
    if room is None:
        return here
    seated = Seat.objects.filter(table__room__slug=room).values("player")
    return here.filter(Q(room=room) | Q(player__in=seated))
