"""Names the terms of a game in templates."""

from django import template

from chessdada.words import Text
from games.rules.terms import SPEED_NAMES, Speed

register = template.Library()


@register.filter
def speed_name(speed: Speed) -> Text:
    return SPEED_NAMES[speed]
