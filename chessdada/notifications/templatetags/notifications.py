"""What every page shows of a player's notifications."""

import hashlib

from django import template
from django.contrib.sessions.backends.base import SessionBase

from chessdada.live.feed.query_cache import cached
from chessdada.live.process.database import DATABASE_ERRORS
from chessdada.notifications import schemas
from chessdada.notifications.models import Notification, unread_kinds
from chessdada.notifications.telling import NOTIFICATIONS, ON_EVERY_PAGE

MAX_IN_THE_BANNER = 3

register = template.Library()


@register.filter
def sign_in_digest(session: SessionBase) -> str:
    """Return a mark by which a page can tell that its browser has a new session."""
    return hashlib.sha256((session.session_key or "").encode()).hexdigest()[:8]


@register.simple_tag(takes_context=True)
def unread_notifications(context: template.Context) -> dict[str, object]:
    """Count the unread notifications for the bell, and return the latest for the banner."""
    request, player = context["request"], context["user"].id
    try:
        kinds = cached(request, NOTIFICATIONS(player), unread_kinds, player)
        if not (lasting := [kind for kind in kinds if kind in ON_EVERY_PAGE]):
            return {"count": len(kinds)}
        unread = Notification.objects.unread(player).filter(kind__in=set(lasting))
        latest = unread.select_related("other").order_by("-id")
        names = context["shown_names"]
        banner = [schemas.notification(row, 0, names) for row in latest[:MAX_IN_THE_BANNER]]
    except DATABASE_ERRORS:  # No page may fail for want of a count.
        return {"count": 0}
    return {
        "count": len(kinds),
        "banner": banner,
        "more": len(lasting) - len(banner),
        "has_results": "result" in lasting,
        "has_corrections": "correction" in lasting,
    }
