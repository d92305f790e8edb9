"""Template tags that tell a player where their emails stand."""

from django import template

from chessdada.emails import subscriptions
from chessdada.live.process.serving import process_of

register = template.Library()


@register.inclusion_tag("emails/unconfirmed.html", takes_context=True)
def unconfirmed_address_notice(context: template.RequestContext) -> dict[str, object]:
    """Say that the player's emails wait for their address to be confirmed, if they do."""
    player, now = context["user"], process_of(context.request).clock.now()
    return {
        "standing": subscriptions.standing(player, now),
        "address": player.email,
        "links_a_day": subscriptions.CONFIRMATIONS_A_DAY,
    }
