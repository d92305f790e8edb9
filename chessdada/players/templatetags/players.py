"""Shows a player the same way on every page."""

from django import template

from chessdada.players import bands, models, schemas

register = template.Library()


@register.inclusion_tag("players/name.html")
def player_name(player: models.Player | schemas.Player) -> dict[str, object]:
    """Show a name with its band's dot and its rating."""
    if isinstance(player, models.Player):
        player = schemas.player(player)
    rating = bands.shown(player.rating, player.provisional)
    band = bands.band_of(player.rating)
    return {"name": player.name, "rating": rating, "band": band, "bot": player.bot}


@register.simple_tag
def band_labels() -> dict[str, str]:
    return {band.name: band.label for band in bands.BANDS}
