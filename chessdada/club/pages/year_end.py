"""The page on which a group moves up, or leaves and is erased, after a preview."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from chessdada.club.admin.accounts import in_backups
from chessdada.club.erasing import leavers
from chessdada.club.pages.guard import for_organisers, ids_in, organiser_of
from chessdada.club.seasons import year_end
from chessdada.players.groups import authority, groups
from chessdada.players.groups.visibility import viewer_of
from chessdada.players.models import ClubGroup, Player
from chessdada.refusal import Code, Refusal
from chessdada.web import previews
from chessdada.web.viewer import Viewer
from chessdada.words import gettext, ngettext


@for_organisers(or_admins_who_may="players.delete_player")
def end_year(request: HttpRequest, viewer: Viewer, slug: str) -> HttpResponse:
    group = get_object_or_404(authority.organised(viewer), slug=slug)
    members, ticked = list(year_end.members_of(group)), set(ids_in(request.POST.getlist("member")))
    if step := STEPS.get(request.POST.get("step", "")):
        if chosen := [each for each in members if each.id in ticked]:
            try:
                return step(request, group, chosen)
            except Refusal as refusal:
                if refusal.code is Code.FORBIDDEN:
                    raise
                messages.error(request, refusal.message)
        elif ticked:  # The confirmation was sent twice, or from a second tab.
            messages.success(
                request, gettext("Those members have left %(group)s already.", group=group)
            )
            return redirect(request.path)
        else:
            messages.error(request, gettext("Tick at least one member."))
    with_a_role = set(authority.with_a_role().filter(memberships__group=group))
    if request.method != "POST":
        ticked = {each.id for each in members if each not in with_a_role}
    context = {
        "group": group,
        "rows": [(each, each.id in ticked, each in with_a_role) for each in members],
        "other_groups": authority.organised(viewer).exclude(id=group.id),
        # The right to erase opens this page, but is not the right to move members.
        "may_move": viewer_of(request).organises_site,
        "may_erase": leavers.may_erase(organiser_of(request)),
    }
    return render(request, "club/year_end.html", context)


def _move(request: HttpRequest, group: ClubGroup, chosen: list[Player]) -> HttpResponse:
    asked = (viewer_of(request), group, {each.id for each in chosen}, request.POST.get("to", ""))
    move = year_end.plan(*asked)
    if "confirm" in request.POST and move.moving:
        try:
            target = year_end.move_up(*asked, previews.posted(request))
        except previews.Outdated as outdated:
            messages.error(request, outdated.message)
            move = year_end.plan(*asked)
        else:
            count = len(move.moving)
            messages.success(
                request,
                ngettext(
                    "%(count)s member moved from %(group)s to %(target)s.",
                    "%(count)s members moved from %(group)s to %(target)s.",
                    count,
                    group=group,
                    target=target,
                ),
            )
            return redirect(target)
    context = {"group": group, "chosen": chosen, "move": move}
    context["previewed"] = previews.fingerprint(move)
    return render(request, "club/year_end_move.html", context)


def _erase(request: HttpRequest, group: ClubGroup, chosen: list[Player]) -> HttpResponse:
    admin, replacing = organiser_of(request), request.POST.getlist("replace")
    if is_confirmed := "confirm" in request.POST:
        if groups.key_of(request.POST.get("name", "")) != groups.key_of(group.name):
            messages.error(request, gettext("That is not this group’s name, so nobody was erased."))
        else:
            try:
                erased = leavers.erase(admin, chosen, replacing, previews.posted(request))
            except previews.Outdated as outdated:
                messages.error(request, outdated.message)
            else:
                messages.success(
                    request,
                    ngettext(
                        "You have erased %(count)s member of %(group)s.",
                        "You have erased %(count)s members of %(group)s.",
                        len(erased),
                        group=group,
                    ),
                )
                return redirect(
                    group if group in authority.organised(viewer_of(request)) else request.path
                )
    plan = leavers.plan(admin, chosen)
    context = {
        "group": group,
        "chosen": chosen,
        "plan": plan,
        "previewed": previews.fingerprint(plan),
        "replacing": replacing if is_confirmed else plan.likely_mentions,
        "has_mentions": any(each.plan.passages for each in plan.leavers),
        "open_reports": sum(len(each.plan.open_reports) for each in plan.leavers),
        "in_backups": in_backups(min(chosen, key=lambda each: each.joined_at)),
    }
    return render(request, "club/year_end_erase.html", context)


STEPS = {"move": _move, "erase": _erase}
