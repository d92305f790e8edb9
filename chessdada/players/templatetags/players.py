"""Shows a player the same way on every page."""

from django import template

from chessdada.players import models, shapes, standing

register = template.Library()


@register.inclusion_tag("players/name.html")
def player_name(player: models.Player | shapes.Player) -> dict[str, object]:
    """A name with its band's dot and its rating."""
    if isinstance(player, models.Player):
        player = shapes.player(player)
    rating = standing.shown(player.rating, player.provisional)
    band = standing.band_of(player.rating)
    return {"name": player.name, "rating": rating, "band": band, "bot": player.bot}


@register.simple_tag
def band_labels() -> dict[str, str]:
    return {band.name: band.label for band in standing.BANDS}
