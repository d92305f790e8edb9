"""Tells the admins and organisers who may read a report that it has come."""

from collections.abc import Iterator

from django.db.models import Q
from django.urls import reverse

from chessdada.club import moderating
from chessdada.notifications import telling
from chessdada.notifications.models import Notification
from chessdada.notifications.telling import Event
from chessdada.players.groups import authority, visibility
from chessdada.players.models import ClubGroup, Player
from chessdada.words import gettext
from lobby.models import Report

KIND, ABOUT = "report", "reports"


def tell(report: Report, **_: object) -> None:
    """Tell everyone but the reporter. This receives `report_sent`.

    Nobody is told again while such a notification is unread, so many reports send only one email.
    """
    staff = Player.objects.filter(is_staff=True, is_active=True)
    admins = [each.id for each in staff if each.has_perm("lobby.view_report")]
    to_admins = gettext("A player has sent a report."), reverse("admin:lobby_report_changelist")
    news = dict(_for_organisers(report)) | dict.fromkeys(admins, to_admins)
    unread = Notification.objects.filter(player__in=news, kind=KIND, read=False)
    told, subject = set(unread.values_list("player", "url")), gettext("A player has sent a report")
    telling.notify_each(
        (id, Event(KIND, text, url, f"{ABOUT}:{id}", email_subject=subject))
        for id, (text, url) in news.items()
        if id != report.player_id and (id, url) not in told
    )


def withdraw(**_: object) -> None:
    """Take the news back once no report is open. This receives `report_closed`."""
    if not Report.objects.filter(closed=False).exists():
        telling.withdraw(ABOUT, *authority.with_a_role().values_list("id", flat=True))


def _for_organisers(report: Report) -> Iterator[tuple[int, tuple[str, str]]]:
    """Yield each organiser who may read a report, with the text and the link for them."""
    for group in _groups_concerned(report):
        text = gettext("A player has sent a report that concerns %(group)s.", group=group.name)
        organisers = list(group.organisers.values_list("id", flat=True))
        for id, viewer in visibility.viewers(organisers).items():
            if id and moderating.reports_of(group, viewer).filter(id=report.id).exists():
                yield id, (text, reverse("group-chat", args=[group.slug]))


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
