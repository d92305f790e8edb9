"""The page where a group's organiser reads its chat and its reports, and mutes its members."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from chessdada.club import moderating
from chessdada.club.pages.guard import for_organisers
from chessdada.live.process.serving import process_of
from chessdada.players.groups import authority
from chessdada.players.models import ClubGroup
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.web import previews
from chessdada.web.viewer import Viewer
from chessdada.words import gettext
from lobby.chat import lines
from lobby.models import Mute, Room
from lobby.moderation import mutes, reports

LINES_PER_PAGE = 100
REPORTS_SHOWN = 20


class ActionForm(forms.Form):
    """What one of the page's buttons sends."""

    delete = forms.IntegerField(required=False)  # a line's id
    close = forms.IntegerField(required=False)  # a report's id
    member = forms.CharField(required=False)
    mute = forms.ChoiceField(
        required=False, choices=[(each, each) for each in (*mutes.LENGTHS, mutes.LIFT)]
    )


@for_organisers()
def moderate(request: HttpRequest, viewer: Viewer, slug: str) -> HttpResponse:
    group = get_object_or_404(authority.organised(viewer), slug=slug)
    if request.method == "POST":
        try:
            messages.success(request, _act(request, viewer, group))
        except BadMessage as refusal:
            messages.error(request, refusal.message)
        return redirect(request.get_full_path())
    said = moderating.lines_of(group, viewer).select_related("player", "game__white", "game__black")
    page = Paginator(said.defer("game__final").order_by("-id"), LINES_PER_PAGE).get_page(
        request.GET.get("page")
    )
    still_open = moderating.reports_of(group, viewer).filter(closed=False).order_by("id")
    rooms = dict(Room.objects.values_list("slug", "name"))
    members = moderating.mutable(group, viewer).filter(is_active=True)
    context = {
        "group": group,
        "page": page,
        "lines": [(line, rooms.get(line.room)) for line in page],
        "reports": [
            (report, reports.conversation(report), previews.fingerprint(report.text))
            for report in still_open.select_related("player", "line__player", "game")[
                :REPORTS_SHOWN
            ]
        ],
        "members": members.order_by("folded_full_name", "username"),
        "muted": [
            mute
            for mute in Mute.objects.filter(player__in=members).select_related("player")
            if mute.holds
        ],
        "lengths": mutes.LENGTHS,
    }
    return render(request, "club/group_chat.html", context)


def _act(request: HttpRequest, viewer: Viewer, group: ClubGroup) -> str:
    """Do what a button asks, and return the sentence that confirms it."""
    form = ActionForm(request.POST)
    asked = form.cleaned_data if form.is_valid() else {}
    if asked.get("mute"):
        member = moderating.mutable(group, viewer).filter(username=asked["member"]).first()
        if member is None:
            raise Refusal(
                Code.FORBIDDEN, gettext("You can mute only the members of %(group)s.", group=group)
            )
        is_an_admin = request.user.is_staff and request.user.has_perm("lobby.mute_players")
        return mutes.change(member, asked["mute"], viewer.player, by_organiser=not is_an_admin)
    if asked.get("delete"):
        line = moderating.lines_of(group, viewer).filter(id=asked["delete"])
        get_object_or_404(line)
        lines.delete(line, process_of(request).clock.now())
        return gettext("The message is deleted.")
    if asked.get("close"):
        report = get_object_or_404(moderating.reports_of(group, viewer), id=asked["close"])
        previews.check(previews.posted(request), report.text)  # Its maker can add to it.
        reports.close(report)
        return gettext("The report is closed.")
    raise BadMessage(gettext("Choose a member, and how long to mute them for."))
