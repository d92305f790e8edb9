"""A group's page: its members, its name, its room and its organisers."""

from collections.abc import Callable

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from chessdada.club.pages.guard import for_organisers
from chessdada.club.pages.period import Period, order_of, period_of, shortcuts
from chessdada.club.people import Account, People
from chessdada.club.seasons import table
from chessdada.players import schemas
from chessdada.players.groups import authority, groups
from chessdada.players.models import ClubGroup
from chessdada.players.names import directory
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.web.days import site_date
from chessdada.web.viewer import Viewer
from chessdada.words import gettext, gettext_lazy, pgettext_lazy
from lobby.models import Room

ROWS_PER_PAGE = 200
COLUMNS = dict(
    zip(
        table.COLUMNS,
        (
            gettext_lazy("Member"),
            gettext_lazy("Rating"),
            pgettext_lazy("of a rating", "Change"),
            gettext_lazy("Games"),
            gettext_lazy("Days"),
            gettext_lazy("Last visit"),
        ),
        strict=True,
    )
)


@for_organisers()
def manage(request: HttpRequest, viewer: Viewer, slug: str) -> HttpResponse:
    group = get_object_or_404(authority.organised(viewer), slug=slug)
    asked, name, refused = request.POST.get("change", ""), request.POST.get("name", ""), ""
    if change := CHANGES.get(asked):
        try:
            messages.success(request, change(group, viewer, name))
            return redirect(group if group.id else "organise")
        except Refusal as refusal:
            if refusal.code is Code.FORBIDDEN:
                raise
            if change in (_add_member, _add_organiser):  # These forms are far down the page.
                refused = refusal.message
            else:
                messages.error(request, refusal.message)
    rows = _rows(request, viewer, group, period := period_of(request))
    context = {
        "group": group,
        "page": Paginator(rows, ROWS_PER_PAGE).get_page(request.GET.get("page")),
        "editable": set(authority.editable(viewer).filter(memberships__group=group)),
        "period": period,
        "shortcuts": shortcuts(),
        "today": site_date(),
        "columns": COLUMNS,
        "sort": order_of(request),
        "organisers": [schemas.profile(each, viewer) for each in group.organisers.all()],
        "new_name": name if change is _rename else group.name,
        "refusal": refused,
    }
    return render(request, "club/group.html", context)


@for_organisers()
def download(request: HttpRequest, viewer: Viewer, slug: str) -> StreamingHttpResponse:
    group, period = get_object_or_404(authority.organised(viewer), slug=slug), period_of(request)
    file = f"{slug}-{period.since}-to-{period.until}.csv"
    return table.as_csv(_rows(request, viewer, group, period), viewer, file)


def _rows(
    request: HttpRequest, viewer: Viewer, group: ClubGroup, period: Period
) -> list[table.Row]:
    found = table.rows(directory.members(viewer, group.slug), viewer, period.since, period.until)
    return table.in_order(found, order_of(request), viewer)


def _rename(group: ClubGroup, viewer: Viewer, name: str) -> str:
    groups.rename(group, name)
    return gettext("The group is now called %(group)s.", group=group)


def _add_member(group: ClubGroup, viewer: Viewer, name: str) -> str:
    authority.check_site_organiser(viewer)
    member = _one_member(viewer, name)
    if not authority.editable(viewer).filter(id=member.id).exists():
        raise BadMessage(
            gettext(
                "%(member)s is an admin or an organiser, so only a superuser can add them.",
                member=member,
            )
        )
    groups.add_members(group, [member.id])
    return gettext("%(member)s is in %(group)s.", member=member, group=group)


def _add_organiser(group: ClubGroup, viewer: Viewer, name: str) -> str:
    authority.check_superuser(viewer)
    group.organisers.add((member := _one_member(viewer, name)).id)
    return gettext("%(member)s organises %(group)s.", member=member, group=group)


def _remove_organiser(group: ClubGroup, viewer: Viewer, name: str) -> str:
    authority.check_superuser(viewer)
    group.organisers.remove(*group.organisers.named(name))
    return gettext("%(name)s no longer organises %(group)s.", name=name, group=group)


@transaction.atomic
def _make_room(group: ClubGroup, viewer: Viewer, name: str) -> str:
    ClubGroup.objects.select_for_update().get(id=group.id)  # Two tabs make one room.
    if not group.rooms.exists():
        slug = groups.free_slug(group.slug, Room.objects.all())
        Room.objects.create(slug=slug, name=group.name, group=group)
    return gettext(
        "%(group)s has a room of its own, which its members find in the lobby.", group=group
    )


def _delete(group: ClubGroup, viewer: Viewer, name: str) -> str:
    authority.check_site_organiser(viewer)
    if room := group.rooms.first():
        raise BadMessage(
            gettext(
                "The room %(room)s is limited to this group. An admin must delete it first.",
                room=room,
            )
        )
    groups.delete(group)
    return gettext("The group %(group)s is deleted. Its members keep their accounts.", group=group)


# Each takes the name that was typed, and returns a sentence that says what was done.
CHANGES: dict[str, Callable[[ClubGroup, Viewer, str], str]] = {
    "rename": _rename,
    "add_member": _add_member,
    "add_organiser": _add_organiser,
    "remove_organiser": _remove_organiser,
    "make_room": _make_room,
    "delete": _delete,
}


def _one_member(viewer: Viewer, name: str) -> Account:
    index, name = People(directory.members(viewer)), " ".join(name[:200].split())
    found = index.find(name)
    if len(found) == 1:
        return found[0]
    raise BadMessage(
        directory.not_one_member(name, found[:5] or index.nearest(name), fits=bool(found))
    )
