"""Shows a player the same way on every page, and leads them back to it after signing in."""

from urllib.parse import quote

from django import template
from django.urls import reverse
from django.utils.html import format_html

from chessdada.players import bands, models, schemas

register = template.Library()

# These pages are steps on the way to signing in, so nobody wants to come back to them.
ACCOUNT_STEPS = (
    *("become-guest", "register", "sign-in", "sign-out"),
    *("password-forgot", "password-reset-sent", "password-reset", "password-changed"),
)


@register.simple_tag
def player_name(player: models.Player | schemas.Player, with_rating: bool = True) -> str:
    """Show a name with its band's dot and its rating."""
    if isinstance(player, models.Player):
        player = schemas.player(player)
    band, mark = bands.band_of(player.rating), ""
    if player.bot:
        mark = format_html('<span class="bot">{}</span>', "BOT")
    elif with_rating:
        rating = bands.shown(player.rating, player.provisional)
        mark = format_html('<span class="rating">{}</span>', rating)
    return format_html(
        '<a class="player" href="{link}">'
        '<span class="dot {band}" role="img" aria-label="{label}" title="{label}"></span>'
        '<span class="name">{name}</span> {mark}</a>',
        link=reverse("profile", args=[player.name]),
        band=band.name,
        label=band.label,
        name=player.name,
        mark=mark,
    )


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
