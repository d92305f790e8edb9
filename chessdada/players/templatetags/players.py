"""Shows a player the same way on every page, and leads them back to it after signing in."""

from functools import cache
from html import escape
from urllib.parse import quote

from django import template
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from chessdada.players import bands, models, schemas
from chessdada.web.addresses import path_to

register = template.Library()

# These pages are steps on the way to signing in, so nobody wants to come back to them.
ACCOUNT_STEPS = (
    *("become-guest", "register", "sign-in", "sign-out", "language"),
    *("password-forgot", "password-reset-sent", "password-reset", "password-changed"),
)
_BOT = '<span class="bot">BOT</span>'


@cache
def _labels(language: str) -> dict[str, str]:
    return {band.name: str(band.label) for band in bands.BANDS}


@cache
def _dots(language: str) -> dict[str, str]:
    return {
        name: f'<span class="dot {name}" role="img" aria-label="{label}" title="{label}"></span>'
        for name, label in _labels(language).items()
    }


@register.simple_tag(takes_context=True)
def shown_name(context: template.Context, player: models.Player, with_handle: bool = False) -> str:
    """Show a name as plain text, with a mark if the player is a bot."""
    name: str = context["shown_names"].of(player, with_handle=with_handle)
    return f"{name} (BOT)" if player.bot else name


@register.simple_tag(takes_context=True)
def player_name(
    context: template.Context,
    player: models.Player | schemas.Profile,
    rated: schemas.Player | None = None,
    with_rating: bool = True,
    with_handle: bool = False,
) -> str:
    """Link to a profile with a name, a band's dot and a rating, which `rated` can date back.

    A template would take most of the time of a list of hundreds.
    """
    name = context["shown_names"].of(player, with_handle=with_handle)
    rated = rated or (schemas.player(player) if isinstance(player, models.Player) else player)
    rating = f'<span class="rating">{bands.shown(rated.rating, rated.provisional)}</span>'
    dot, mark = (
        ("", _BOT)
        if rated.bot
        else (_dots(get_language())[rated.band], rating if with_rating else "")
    )
    target = ' target="_blank"' if context.get("framed") else ""
    classes = "player" if with_rating else "player member"
    return mark_safe(
        f'<a class="{classes}"{target} href="{path_to("players", rated.name)}">'
        f'{dot}<span class="name" dir="auto">{escape(name)}</span> {mark}</a>'
    )


@register.simple_tag(takes_context=True)
def return_address(context: template.Context) -> str:
    """Return the address to go to after signing in from this page, which is usually its own."""
    request = context["request"]
    match = request.resolver_match
    is_a_step = match is not None and match.url_name in ACCOUNT_STEPS
    return str(context.get("next") or ("/" if is_a_step else request.get_full_path()))


@register.simple_tag(takes_context=True)
def url_and_back(context: template.Context, name: str) -> str:
    """Return the URL of an account page, which afterwards leads to the `return_address`."""
    return f"{reverse(name)}?next={quote(return_address(context))}"


@register.simple_tag
def band_labels() -> dict[str, str]:
    return _labels(get_language())
