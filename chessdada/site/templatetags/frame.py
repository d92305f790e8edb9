"""What the frame of every page holds."""

from functools import cache

import msgspec
from django import template
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.html import json_script
from django.utils.translation import get_language

from chessdada import VERSION
from chessdada.players.models import Club, Player
from chessdada.players.preferences import Preferences
from chessdada.site import club_menu
from chessdada.words import gettext_lazy
from lobby.matchmaking.presets import PRESETS

register = template.Library()

# The masthead's links, by the menu that holds them. Those with no menu stand in the masthead.
LINKS = {
    "": {
        "/": gettext_lazy("Lobby"),
        "/daily": gettext_lazy("Daily"),
        "/tournaments": gettext_lazy("Tournaments"),
    },
    gettext_lazy("Club"): {
        "/members": gettext_lazy("Members"),
        "/rating-list": gettext_lazy("Ratings"),
        "/calculators": gettext_lazy("Calculators"),
    },
    gettext_lazy("Practise"): {
        "/computer": gettext_lazy("Computer"),
        "/puzzles": gettext_lazy("Puzzles"),
        "/analysis": gettext_lazy("Analysis"),
        "/editor": gettext_lazy("Board editor"),
    },
}
# These pages are tabs of the one that has the link.
TABS = {"/ratings": "/rating-list"}


@register.simple_tag(takes_context=True)
def menu(context: template.Context) -> str:
    here = getattr(context.get("request"), "path", "")
    if "club" in context and context["club"].members_only and not context["viewer"].may_enter:
        return ""
    here = TABS.get(here, here)
    return _menu(here if any(here in links for links in LINKS.values()) else "", get_language())


@register.simple_tag(takes_context=True)
def organising_links(context: template.Context) -> dict[str, object]:
    """Return the masthead's link to the club's menu, and that menu if this page has it."""
    request = context.get("request")
    user = getattr(request, "user", None)
    if request is None or not isinstance(user, Player) or user.guest:
        return {}
    if not (entrance := club_menu.entrance(user, context["viewer"])):
        return {}
    view = getattr(request.resolver_match, "view_name", "")
    shown = club_menu.menu_on(view, user, context["viewer"])
    # A page such as the rating list is in the club's menu too, but has its own link to be marked.
    here = TABS.get(request.path, request.path)
    is_current = shown and not any(here in links for links in LINKS.values())
    return {"entrance": entrance, "menu": shown, "is_current": is_current}


@register.simple_tag(takes_context=True)
def keep_csrf_cookie(context: template.Context) -> str:
    """Set or renew the cookie that a page's scripts need to call the API."""
    get_token(context["request"])
    return ""


@register.simple_tag
def version() -> str:
    return VERSION


@cache
def _menu(here: str, language: str) -> str:
    return render_to_string("site/menu.html", {"groups": LINKS.items(), "here": here})


@register.simple_tag(takes_context=True)
def icon(context: template.Context, size: int) -> str:
    return str((context.get("club") or Club()).icon_url(size))


@register.simple_tag(takes_context=True)
def data_for_scripts(context: template.Context) -> str:
    preferences = dict(context.get("preferences") or msgspec.structs.asdict(Preferences()))
    presets = msgspec.to_builtins(PRESETS)
    return json_script(presets, "presets") + json_script(preferences, "preferences")
