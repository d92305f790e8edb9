"""What every page shows of a player's notifications."""

from django import template

from chessdada.live.feed.page_cache import PageCache
from chessdada.live.process.database import DATABASE_ERRORS
from chessdada.live.process.serving import process_of
from chessdada.notifications import schemas
from chessdada.notifications.models import Notification
from chessdada.notifications.telling import NOTIFICATIONS, ON_EVERY_PAGE
from chessdada.refusal import Unavailable

MAX_IN_THE_BANNER = 3

register = template.Library()


@register.simple_tag(takes_context=True)
def unread_notifications(context: template.Context) -> dict[str, object]:
    """Count the unread notifications for the bell, and return the latest for the banner."""
    player = context["user"].id
    unread = Notification.objects.filter(player=player, read=False)
    try:
        if not process_of(context["request"])[PageCache].ask(NOTIFICATIONS(player), unread.exists):
            return {"count": 0}
        shown = unread.shown()
        kinds = list(shown.values_list("kind", flat=True))
        lasting = [kind for kind in kinds if kind in ON_EVERY_PAGE]
        latest = shown.filter(kind__in=set(lasting)).select_related("other").order_by("-id")
        names = context["shown_names"]
        banner = [schemas.notification(row, 0, names) for row in latest[:MAX_IN_THE_BANNER]]
    except (*DATABASE_ERRORS, Unavailable):  # No page may fail for want of a count.
        return {"count": 0}
    return {
        "count": len(kinds),
        "banner": banner,
        "more": len(lasting) - len(banner),
        "are_results": set(lasting) == {"result"},
    }
