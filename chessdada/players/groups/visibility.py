"""Reads a `Viewer`, which says what someone may see and organise, and keeps it for a request."""

from collections import defaultdict
from collections.abc import Callable, Collection
from functools import wraps
from typing import TypeVar, cast

from django.db import transaction
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from chessdada.live.feed.changes import publish
from chessdada.live.feed.query_cache import cached
from chessdada.live.process.database import DATABASE_ERRORS
from chessdada.players.models import Club, Membership, Player, RealNames, access_facts
from chessdada.players.names.shown_names import Namesakes, ShownNames, read_namesakes
from chessdada.players.sign_in import sessions, tokens
from chessdada.players.topics import ACCESS, NAMES
from chessdada.web.viewer import Sight, Viewer

Value = TypeVar("Value")


def viewers(players: Collection[int | None], club: Club | None = None) -> dict[int | None, Viewer]:
    """Return each player as a viewer. None stands for a visitor."""
    club, ids = club or Club.current(), [id for id in players if id]
    facts: dict[int | None, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for player, fact, group in access_facts(ids) if ids else []:
        facts[player][fact].add(group)
    return {player: _viewer(player, facts[player], club) for player in players}


def viewer(player: int | None, club: Club | None = None) -> Viewer:
    return viewers([player], club)[player]


def _viewer(player: int | None, facts: dict[str, set[int]], club: Club) -> Viewer:
    is_member = bool(facts["member"] or facts["superuser"])
    if not is_member:
        facts = defaultdict(set)  # Someone who is shut out may still be in groups.
    organises_site = bool(facts["organiser"] or facts["superuser"])
    sees_all = organises_site or bool(facts["admin"])
    organised = frozenset(facts["organises"])
    names: frozenset[int] | None = frozenset()
    enough = (RealNames.EVERYONE, RealNames.MEMBERS) if is_member else (RealNames.EVERYONE,)
    if sees_all or club.real_names in enough:
        names = None
    elif organised:
        theirs = Membership.objects.filter(group__in=organised)
        names = frozenset(theirs.values_list("player", flat=True))
    groups = None if sees_all else organised | facts["in"]
    return Viewer(
        player,
        Sight(groups, names, chat=is_member or club.shows_strangers_chat),
        may_enter=is_member or not club.members_only,
        is_superuser=bool(facts["superuser"]),
        organises_site=organises_site,
        organised_groups=organised,
    )


def _once_per_request(read: Callable[[HttpRequest], Value]) -> Callable[[HttpRequest], Value]:
    """Keep a function's answer on the request, so that it is worked out only once."""

    @wraps(read)
    def kept(request: HttpRequest) -> Value:
        if read.__name__ not in vars(request):
            vars(request)[read.__name__] = read(request)
        return cast(Value, vars(request)[read.__name__])

    return kept


@_once_per_request
def viewer_of(request: HttpRequest) -> Viewer:
    """Return who is looking at a page or a route.

    A token that is not valid is passed over, since a public route does not need one.
    """
    is_a_route = request.path.startswith("/api/")
    token = tokens.of_request(request) if is_a_route else None
    return viewer(token.player_id if token else request.user.pk, club_of(request))


@_once_per_request
def club_of(request: HttpRequest) -> Club:
    return Club.current()


@_once_per_request
def names_of(request: HttpRequest) -> ShownNames:
    """Return the names under which a request's viewer sees people."""
    return ShownNames(viewer_of(request), namesakes_of(request))


def account_name(request: HttpRequest, player: Player) -> str:
    """Return a player's name with their handle, for a page that acts on their account."""
    return names_of(request).of(player, with_handle=True)


def namesakes_of(request: HttpRequest) -> Namesakes:
    """Return the namesakes for a page or a route. They are read when a name first needs them."""
    return cast(Namesakes, SimpleLazyObject(lambda: cached(request, NAMES(), read_namesakes)))


def for_pages(request: HttpRequest) -> dict[str, object]:
    """Give templates the club's settings and who is looking. This is a context processor."""
    return {
        "club": SimpleLazyObject(lambda: _club_or_default(request)),
        "suspended": SimpleLazyObject(lambda: sessions.suspended_player(request)),
        "viewer": SimpleLazyObject(lambda: viewer_of(request)),
        "shown_names": SimpleLazyObject(lambda: names_of(request)),
    }


def _club_or_default(request: HttpRequest) -> Club:
    try:
        return club_of(request)
    except DATABASE_ERRORS:  # A page that needs no database must not fail for want of its heading.
        return Club()


def on_roles_changed(action: str = "post_delete", **_: object) -> None:
    """Publish a change to who has which role. This receives `m2m_changed` and `post_delete`."""
    if action.startswith("post_"):
        with transaction.atomic():
            publish(ACCESS())
