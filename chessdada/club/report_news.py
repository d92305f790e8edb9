"""Tells the admins and organisers who may read a report that it has come."""

from collections.abc import Iterator

from django.db.models import Q
from django.urls import reverse

from chessdada.club import moderating
from chessdada.notifications import telling
from chessdada.notifications.telling import Event
from chessdada.players.groups import authority, visibility
from chessdada.players.models import ClubGroup, Player
from chessdada.words import gettext
from lobby.models import Report

# Each person has one notification for each list of reports, however many reports come.
ABOUT = "reports"


def tell(report: Report, **_: object) -> None:
    """Tell everyone but the reporter. This receives `report_sent`."""
    staff = Player.objects.filter(is_staff=True, is_active=True)
    admins = [each.id for each in staff if each.has_perm("lobby.view_report")]
    to_admins = Event(
        "report",
        gettext("A player has sent a report."),
        reverse("admin:lobby_report_changelist"),
        ABOUT,
    )
    events = dict(_for_organisers(report)) | dict.fromkeys(admins, to_admins)
    events.pop(report.player_id, None)
    telling.notify_each(events.items())


def withdraw(**_: object) -> None:
    """Take the news back once no report is open. This receives `report_closed`."""
    if not Report.objects.filter(closed=False).exists():
        telling.withdraw(ABOUT, *authority.with_a_role().values_list("id", flat=True))


def _for_organisers(report: Report) -> Iterator[tuple[int, Event]]:
    for group in _groups_concerned(report):
        event = Event(
            "report",
            gettext("A player has sent a report that concerns %(group)s.", group=group.name),
            reverse("group-chat", args=[group.slug]),
            f"{ABOUT}:{group.id}",
        )
        organisers = list(group.organisers.values_list("id", flat=True))
        for id, viewer in visibility.viewers(organisers).items():
            if id and moderating.reports_of(group, viewer).filter(id=report.id).exists():
                yield id, event


def _groups_concerned(report: Report) -> set[ClubGroup]:
    """Return the groups of everyone involved, and that of the room or the game."""
    line = report.line
    people, places = {report.player_id}, Q(rooms__slug=line.room) if line else Q()
    if line:
        people.add(line.player_id)
    if game := line.game if line else report.game:
        people |= {game.white_id, game.black_id}
        places |= Q(id=game.group_id or 0)
    return set(ClubGroup.objects.filter(places | Q(memberships__player__in=people)))
