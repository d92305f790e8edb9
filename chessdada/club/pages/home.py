"""An organiser's first pages: what needs doing, with a new site's first steps, and their groups."""

from typing import NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from chessdada.club import admission, moderating, slips
from chessdada.club.models import WaitingLine
from chessdada.club.pages.guard import for_organisers
from chessdada.players.groups import authority, groups
from chessdada.players.groups.visibility import club_of
from chessdada.players.models import Club, Player
from chessdada.refusal import Refusal
from chessdada.web.viewer import Viewer
from chessdada.words import gettext
from games.models import Game
from lobby.models import Report

GROUPS_PER_PAGE = 50


class Step(NamedTuple):
    text: str
    link: str
    is_done: bool


@for_organisers()
def organise(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    steps = _first_steps(club_of(request)) if viewer.is_superuser else []
    may_moderate = request.user.is_staff and request.user.has_perm("lobby.view_report")
    context = {
        "steps": [] if all(step.is_done for step in steps) else steps,
        "page": None if viewer.organises_site else _page_of_groups(request, viewer),
        "reports": may_moderate and Report.objects.filter(closed=False).count(),
        "group_reports": () if may_moderate else moderating.open_reports_by_group(viewer),
        "self_registered": viewer.organises_site and admission.to_review(club_of(request)),
        "expired_slips": slips.renewable(viewer).filter(slips.expired()).count(),
        "waiting": viewer.organises_site and WaitingLine.objects.count(),
    }
    return render(request, "club/organise.html", context)


@for_organisers()
def list_groups(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """List the groups that an organiser looks after, and let a site organiser make another."""
    if request.method == "POST":
        authority.check_site_organiser(viewer)
        try:
            return redirect(groups.create(request.POST.get("name", "")))
        except Refusal as refusal:
            messages.error(request, refusal.message)
    context = {"page": _page_of_groups(request, viewer), "typed": request.POST.get("name", "")}
    return render(request, "club/groups.html", context)


def _page_of_groups(request: HttpRequest, viewer: Viewer) -> object:
    organised = groups.with_sizes(authority.organised(viewer))
    return Paginator(organised, GROUPS_PER_PAGE).get_page(request.GET.get("page"))


def _first_steps(club: Club) -> list[Step]:
    brought_in = Player.objects.filter(guest=False, is_superuser=False, self_registered=False)
    has_a_result = Game.objects.exclude(result="").exists()
    return [
        Step(
            gettext("Name your club"),
            reverse("admin:players_club_changelist"),
            club.name != Club().name,
        ),
        Step(gettext("Bring in your members"), reverse("roster"), brought_in.exists()),
        Step(
            gettext("Record some results. Start with past seasons, if you have them"),
            reverse("new-results"),
            has_a_result,
        ),
    ]
