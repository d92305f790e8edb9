"""Shows a player the same way on every page, and leads them back to it after signing in."""

from urllib.parse import quote

from django import template
from django.urls import reverse

from chessdada.players import bands, models, schemas

register = template.Library()

# These pages are steps on the way to signing in, so nobody wants to come back to them.
ACCOUNT_STEPS = (
    *("become-guest", "register", "sign-in", "sign-out"),
    *("password-forgot", "password-reset-sent", "password-reset", "password-changed"),
)


@register.inclusion_tag("players/name.html")
def player_name(
    player: models.Player | schemas.Player, with_rating: bool = True
) -> dict[str, object]:
    """Show a name with its band's dot and its rating."""
    if isinstance(player, models.Player):
        player = schemas.player(player)
    rating = bands.shown(player.rating, player.provisional) if with_rating else None
    band = bands.band_of(player.rating)
    return {"name": player.name, "rating": rating, "band": band, "bot": player.bot}


@register.inclusion_tag("players/member_name.html", takes_context=True)
def member_name(
    context: template.Context, player: models.Player | schemas.Profile
) -> dict[str, object]:
    """Show a full name above its handle, or the handle alone if the viewer may see no more."""
    if isinstance(player, models.Player):
        player = schemas.profile(player, context["viewer"])
    return {**vars(player), "band": bands.band_of(player.rating), "framed": context.get("framed")}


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
