"""Writes a rating's arithmetic as people do."""

from django import template

register = template.Library()


@register.filter
def signed(points: float, places: int = 0) -> str:
    if round(points, places) == 0:
        return "0"
    return f"{points:+.{places}f}".replace("-", "−")


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def score(value: float) -> str:
    return "½" if value == 0.5 else f"{value:g}"
