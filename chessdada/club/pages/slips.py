"""The page that gives members new passwords, and the slips that are shown after it."""

import re
from collections.abc import Iterator, Sequence

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.template.loader import render_to_string

from chessdada.club import slips
from chessdada.club.pages import progress
from chessdada.club.pages.guard import for_organisers, organiser_of
from chessdada.players.groups import authority, groups
from chessdada.players.models import ClubGroup, Membership, Player
from chessdada.web import previews
from chessdada.web.addresses import absolute, is_local
from chessdada.web.viewer import Viewer
from chessdada.words import Number, gettext, gettext_lazy

MADE_BEFORE = gettext_lazy(
    "Some of these passwords have changed since this list was shown, perhaps because you made "
    "these slips already. Nothing was changed now. New slips would replace the earlier ones."
)


@for_organisers(or_admins_who_may="players.change_player")
def new_slips(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    """Offer a group, some players by their ids, those with expired or unused slips, or everyone."""
    group = groups.find(slug, viewer) if (slug := request.GET.get("group")) else None
    offered = _offered(request, viewer, group)
    players = list(offered.order_by("folded_full_name", "username"))
    # A reload would otherwise replace the passwords that have just been printed.
    shown = previews.fingerprint([(player.id, player.password) for player in players])
    if request.method == "POST":
        ticked = set(request.POST.getlist("player"))
        chosen = [player for player in players if str(player.id) in ticked]
        if chosen and previews.posted(request) == shown:
            names = _group_names(offered, viewer, group)
            labelled = [(player, names.get(player.id, "")) for player in chosen]
            return progress.page(request, gettext("Password slips"), _renew(request, labelled))
        messages.error(request, MADE_BEFORE if chosen else gettext("Tick at least one member."))
    context = {
        "group": group,
        "rows": [(player, slips.has_own_password(player)) for player in players],
        "is_a_selection": bool(group or request.GET.keys() & {"players", "expired", "unused"}),
        "previewed": shown,
        "local_address": local_address(request),
    }
    return render(request, "club/new_slips.html", context)


def local_address(request: HttpRequest) -> str:
    """Return the address that slips would show, if no other computer could follow it."""
    return site if is_local(site := absolute(request, "/")) else ""


def to_print(request: HttpRequest, made: Sequence[slips.Slip], outcome: str) -> Iterator[str]:
    """Yield the end of a progress page: a sentence on what was done, and the slips."""
    yield render_to_string("club/slips_made.html", {"outcome": outcome, "count": len(made)})
    yield from slips.as_html(made, absolute(request, "/").removesuffix("/"))


def _offered(request: HttpRequest, viewer: Viewer, group: ClubGroup | None) -> QuerySet[Player]:
    found = slips.renewable(viewer)
    if "expired" in request.GET:
        found = found.filter(slips.expired())
    if "unused" in request.GET:
        found = found.filter(slips.UNUSED)
    if "players" in request.GET:
        found = found.filter(id__in=re.findall(r"[0-9]{1,15}", request.GET["players"]))
    return found.filter(memberships__group=group) if group else found


def _group_names(
    players: QuerySet[Player], viewer: Viewer, group: ClubGroup | None
) -> dict[int, str]:
    """Return the group to print for each player: the one asked for, or else their newest."""
    among = [group] if group else authority.organised(viewer)
    theirs = Membership.objects.filter(player__in=players, group__in=among).order_by("id")
    return dict(theirs.values_list("player", "group__name"))


def _renew(request: HttpRequest, players: list[tuple[Player, str]]) -> Iterator[str]:
    parts = yield from progress.steps(
        slips.renew(players, organiser_of(request)), len(players), len
    )
    made = [slip for part in parts for slip in part]
    yield from to_print(
        request,
        made,
        gettext(
            "New passwords: %(number)s. The old ones no longer work.", number=Number(len(made))
        ),
    )
