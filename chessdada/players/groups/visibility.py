"""Reads a `Viewer`: what a player or a visitor may see, and what they organise."""

from collections import defaultdict
from collections.abc import Collection

from django.db import transaction
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from chessdada.live.feed.changes import publish
from chessdada.players.models import Club, Membership, RealNames, access_facts
from chessdada.players.names.shown_names import ShownNames
from chessdada.players.sign_in import tokens
from chessdada.players.topics import ACCESS
from chessdada.web.viewer import Sight, Viewer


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


def viewer_of(request: HttpRequest) -> Viewer:
    """Return who is looking at a page or a route. It is read once for each request.

    A token that is not valid is passed over, since a public route does not need one.
    """
    if "viewer" not in vars(request):
        is_a_route = request.path.startswith("/api/")
        token = tokens.bearer(request.headers.get("Authorization", "")) if is_a_route else None
        player = token.player_id if token else request.user.pk
        vars(request)["viewer"] = viewer(player, club_of(request))
    found: Viewer = vars(request)["viewer"]
    return found


def club_of(request: HttpRequest) -> Club:
    """Return the club's settings, which are read once for each request."""
    if "club" not in vars(request):
        vars(request)["club"] = Club.current()
    club: Club = vars(request)["club"]
    return club


def for_pages(request: HttpRequest) -> dict[str, object]:
    """Give templates the `viewer` and their `shown_names`. This is a context processor."""
    return {
        "viewer": SimpleLazyObject(lambda: viewer_of(request)),
        "shown_names": SimpleLazyObject(lambda: ShownNames(viewer_of(request))),
    }


def on_roles_changed(action: str = "post_delete", **_: object) -> None:
    """Publish a change to who has which role. This receives `m2m_changed` and `post_delete`."""
    if action.startswith("post_"):
        with transaction.atomic():
            publish(ACCESS())
