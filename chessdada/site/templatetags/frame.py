"""What the frame of every page holds."""

from functools import cache

import msgspec
from django import template
from django.template.loader import render_to_string
from django.utils.html import json_script

from chessdada import VERSION
from chessdada.players.models import Club
from chessdada.players.preferences import Preferences
from lobby.matchmaking.presets import PRESETS

register = template.Library()

# The masthead's links, by the menu that holds them. Those with no menu stand in the masthead.
LINKS = {
    "": {"/": "Lobby", "/daily": "Daily", "/tournaments": "Tournaments"},
    "Club": {"/members": "Members", "/rating-list": "Ratings", "/calculators": "Calculators"},
    "Practise": {
        "/computer": "Computer",
        "/puzzles": "Puzzles",
        "/analysis": "Analysis",
        "/editor": "Board editor",
    },
}
# These pages are tabs of the one that has the link.
TABS = {"/leaderboard": "/rating-list", "/ratings": "/rating-list"}


@register.simple_tag(takes_context=True)
def menu(context: template.Context) -> str:
    here = getattr(context.get("request"), "path", "")
    if "club" in context and context["club"].members_only and not context["viewer"].may_enter:
        return ""
    here = TABS.get(here, here)
    return _menu(here if any(here in links for links in LINKS.values()) else "")


@register.simple_tag
def version() -> str:
    return VERSION


@cache
def _menu(here: str) -> str:
    return render_to_string("site/menu.html", {"groups": LINKS.items(), "here": here})


@register.simple_tag(takes_context=True)
def icon(context: template.Context, size: int) -> str:
    return str((context.get("club") or Club()).icon_url(size))


@register.simple_tag(takes_context=True)
def data_for_scripts(context: template.Context) -> str:
    preferences = dict(context.get("preferences") or msgspec.structs.asdict(Preferences()))
    presets = msgspec.to_builtins(PRESETS)
    return json_script(presets, "presets") + json_script(preferences, "preferences")
