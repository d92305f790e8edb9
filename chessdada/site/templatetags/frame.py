"""What the frame of every page holds."""

import msgspec
from django import template
from django.utils.html import format_html_join, json_script

from lobby.matchmaking.presets import PRESETS

register = template.Library()

LINKS = {
    "/": "Lobby",
    "/tournaments": "Tournaments",
    "/members": "Members",
    "/rating-list": "Ratings",
    "/computer": "Computer",
    "/puzzles": "Puzzles",
    "/analysis": "Analysis",
    "/calculators": "Calculators",
}
# These pages are tabs of the one that has the link.
TABS = {"/leaderboard": "/rating-list", "/ratings": "/rating-list"}


@register.simple_tag(takes_context=True)
def menu(context: template.Context) -> str:
    here = getattr(context.get("request"), "path", "")
    here = TABS.get(here, here)
    if "club" in context and context["club"].members_only and not context["viewer"].may_enter:
        return ""
    links = [(path, "page" if path == here else "false", label) for path, label in LINKS.items()]
    return format_html_join("\n", '<a href="{}" aria-current="{}">{}</a>', links)


@register.simple_tag
def presets_for_scripts() -> str:
    return json_script(msgspec.to_builtins(PRESETS), "presets")
