"""Shows a player the same way on every page, and leads them back to it after signing in."""

from html import escape
from urllib.parse import quote

from django import template
from django.urls import reverse
from django.utils.safestring import mark_safe

from chessdada.players import bands, models, schemas
from chessdada.web.addresses import path_to

register = template.Library()

# These pages are steps on the way to signing in, so nobody wants to come back to them.
ACCOUNT_STEPS = (
    *("become-guest", "register", "sign-in", "sign-out"),
    *("password-forgot", "password-reset-sent", "password-reset", "password-changed"),
)
_BOT = '<span class="bot">BOT</span>'
_DOTS = {
    band.name: f'<span class="dot {band.name}" role="img" aria-label="{band.label}" '
    f'title="{band.label}"></span>'
    for band in bands.BANDS
}


@register.simple_tag
def player_name(player: models.Player | schemas.Player, with_rating: bool = True) -> str:
    """Show a name with its band's dot and its rating."""
    if isinstance(player, models.Player):
        player = schemas.player(player)
    rating = f'<span class="rating">{bands.shown(player.rating, player.provisional)}</span>'
    mark = _BOT if player.bot else rating if with_rating else ""
    return _link(
        player, 'class="player"', f'<span class="name">{escape(player.name)}</span> {mark}'
    )


@register.simple_tag(takes_context=True)
def member_name(context: template.Context, player: models.Player | schemas.Profile) -> str:
    """Show a full name above its handle, or the handle alone if the viewer may see no more."""
    if isinstance(player, models.Player):
        player = schemas.profile(player, context["viewer"])
    names = f'<bdi class="name">{escape(player.full_name or player.name)}</bdi>'
    if player.full_name:
        names += f" <small>{escape(player.name)}</small>"
    if player.bot:
        names += f" {_BOT}"
    target = ' target="_blank"' if context.get("framed") else ""
    return _link(player, f'class="player member"{target}', f"<span>{names}</span>")


def _link(player: schemas.Player, attributes: str, html: str) -> str:
    """Link to a profile. A template would take most of the time of a list of hundreds."""
    path, dot = path_to("profile", player.name), "" if player.bot else _DOTS[player.band]
    return mark_safe(f'<a {attributes} href="{path}">{dot}{html}</a>')


@register.filter
def band_label(name: str) -> str:
    return band_labels()[name]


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
    return {band.name: band.label for band in bands.BANDS}
