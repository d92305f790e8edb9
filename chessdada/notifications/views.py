"""The page behind the bell, and the routes that list notifications and mark them as read."""

import re

from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from ninja import Field, Query, Router, Schema

from chessdada.live.process.serving import process_of
from chessdada.notifications import schemas, telling
from chessdada.notifications.models import Notification, Notifications
from chessdada.players.groups.visibility import names_of
from chessdada.players.sign_in import callers
from chessdada.web import scopes
from chessdada.web.addresses import next_page
from chessdada.web.paging import Page, Paging, page_of, requested_page

ROWS_PER_PAGE = 50

router = Router(tags=["notifications"], auth=callers.SIGNED_IN)


class ReadIn(Schema):
    up_to: int = Field(ge=0, lt=2**63, description="The id of the newest one that was seen.")


class Unread(Schema):
    unread: int


@router.get("", response=Page[schemas.Notification])
def notifications(request: HttpRequest, paging: Query[Paging]) -> Page[schemas.Notification]:
    """The caller's, newest first."""
    player = callers.require_scope(request, scopes.TO_SEE_INVITATIONS)
    now, names = process_of(request).clock.now(), names_of(request)
    return page_of(_listed(player.id), paging, lambda row: schemas.notification(row, now, names))


@router.post("/read", response=Unread)
def read_notifications(request: HttpRequest, body: ReadIn) -> Unread:
    player = callers.require_scope(request, scopes.TO_INVITE).id
    telling.mark_read(player, Q(id__lte=body.up_to))
    return Unread(unread=Notification.objects.unread(player).count())


@never_cache
@login_required
def listed(request: HttpRequest) -> HttpResponse:
    """List the player's notifications, and mark those that it shows as read."""
    player, now = callers.require_player(request).id, process_of(request).clock.now()
    page = requested_page(request, "cursor", _listed(player), ROWS_PER_PAGE)
    telling.mark_read(player, Q(id__lte=page.items[0].id if page.items else 0))
    names = names_of(request)
    shown = [schemas.notification(row, now, names) for row in page.items]
    return render(request, "notifications/list.html", {"shown": shown, "next": page.next})


@require_POST
def dismiss(request: HttpRequest) -> HttpResponse:
    """Mark the notifications that the banner showed as read, and redirect back."""
    up_to = request.POST.get("up_to", "")
    if request.user.is_authenticated and re.fullmatch(r"[0-9]{1,18}", up_to):
        telling.mark_read(request.user.id, Q(id__lte=up_to, kind__in=telling.ON_EVERY_PAGE))
    return redirect(next_page(request))


def _listed(player: int) -> Notifications:
    return (
        Notification.objects.filter(player=player).shown().select_related("other").order_by("-id")
    )
