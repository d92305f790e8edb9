"""The page where an organiser changes one member's full name and groups."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from chessdada.club.pages.guard import for_organisers
from chessdada.players import accounts
from chessdada.players.groups import authority, groups
from chessdada.players.models import Player
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.web.viewer import Viewer
from chessdada.words import gettext


@for_organisers()
def edit(request: HttpRequest, viewer: Viewer, name: str) -> HttpResponse:
    member = accounts.find(name)
    if not authority.editable(viewer).filter(id=member.id).exists():
        raise Refusal(
            Code.FORBIDDEN, gettext("That player is not one of the members that you look after.")
        )
    if "join" in request.POST:
        return _join(request, viewer, member)
    if "leave" in request.POST:
        return _leave(request, viewer, member)
    if "full_name" in request.POST:
        try:
            accounts.change_full_name(member.id, request.POST["full_name"], by_organiser=True)
        except BadMessage as refusal:
            messages.error(request, refusal.message)
        else:
            messages.success(request, gettext("The name is saved."))
            return redirect(request.path)
    organised = authority.organised(viewer)
    context = {
        "member": member,
        "full_name": request.POST.get("full_name", member.full_name),
        "groups": organised.filter(memberships__player=member),
        "other_groups": viewer.organises_site and organised.exclude(memberships__player=member),
        "may_give_a_slip": authority.given_passwords(viewer).filter(id=member.id).exists(),
    }
    return render(request, "club/member.html", context)


def _join(request: HttpRequest, viewer: Viewer, member: Player) -> HttpResponse:
    authority.check_site_organiser(viewer)
    group = groups.find(request.POST["join"], viewer)
    if "move_from" in request.POST:
        former = groups.find(request.POST["move_from"], viewer)
        groups.move_members(former, group, [member.id])
        messages.success(
            request,
            gettext("They have moved from %(former)s to %(group)s.", former=former, group=group),
        )
    else:
        groups.add_members(group, [member.id])
        messages.success(request, gettext("They are now in %(group)s.", group=group))
    return redirect(request.path)


def _leave(request: HttpRequest, viewer: Viewer, member: Player) -> HttpResponse:
    group = groups.find(request.POST["leave"], viewer)
    if group not in authority.organised(viewer):
        raise Refusal(Code.FORBIDDEN, gettext("You do not organise %(group)s.", group=group))
    groups.remove_members(group, [member.id])
    messages.success(request, gettext("They are no longer in %(group)s.", group=group))
    # A group's organiser may have no further say over this member.
    return redirect(request.path if viewer.organises_site else group)
