"""What other pages show of daily games."""

from contextlib import suppress

from django import template

from chessdada.live.feed.query_cache import cached
from chessdada.live.process.database import DATABASE_ERRORS
from chessdada.live.process.serving import process_of
from chessdada.refusal import Unavailable
from chessdada.web.days import time_in_words
from lobby.daily import listing, views
from lobby.topics import DAILY

register = template.Library()
register.filter("time_in_words", time_in_words)


@register.inclusion_tag("daily/in_the_lobby.html", takes_context=True)
def daily_games_waiting(context: template.Context) -> dict[str, object]:
    passed_on = {"user": context["user"], "shown_names": context["shown_names"]}
    return passed_on | views.for_the_lobby(context["request"])


@register.inclusion_tag("daily/count.html", takes_context=True)
def my_move_count(context: template.Context) -> dict[str, object]:
    request, player, games, offers = context["request"], context["user"].id, 0, 0
    with suppress(*DATABASE_ERRORS, Unavailable):  # No page may fail for want of a count.
        now = process_of(request).clock.now()
        games, offers = cached(request, DAILY(player), listing.waiting_for, player).count(now)
    return {"count": games, "offers": offers}
