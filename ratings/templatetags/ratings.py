"""Provides the template tags and filters for rating arithmetic and charts."""

from typing import cast

from django import template
from django.utils.html import escape
from django.utils.safestring import mark_safe
from django.utils.text import capfirst

from chessdada.players import bands
from chessdada.players.models import Player
from chessdada.players.templatetags.players import band_labels, player_name
from chessdada.words import Number, decimal_mark, gettext, percentage, pgettext
from ratings import chart, elo, news
from ratings.explanations import explain
from ratings.models import Entry
from ratings.rankings.rating_list import Row

register = template.Library()
register.filter("percent", percentage)


@register.filter
def signed(points: float, places: int = 0) -> str:
    """Format a number with a plus or a true minus sign. One that rounds to zero has neither."""
    if round(points, places) == 0:
        return "0"
    digits = f"{points:+.{places}f}".replace("-", "−")
    return digits.replace(".", decimal_mark()) if places else digits


@register.filter
def score(value: float) -> str:
    """Format a game's score as 1, ½ or 0."""
    return "½" if value == 0.5 else f"{value:g}"


@register.filter
def result(code: str) -> str:
    """Format a game's result as it is printed, with a true dash and with ½."""
    return code.replace("1/2", "½").replace("-", "–")


@register.filter
def points(change: int) -> str:
    """Render a rating change with its sign, coloured as a gain or a loss."""
    css_class = "gain" if change > 0 else "loss" if change < 0 else ""
    return mark_safe(f'<span class="{css_class}">{signed(change)}</span>')


@register.simple_tag(takes_context=True)
def explanation(context: template.Context, entry: Entry, is_hidden: bool = False) -> str:
    """Explain an entry to whoever is reading the page."""
    return explain(entry, context["viewer"].player, is_hidden=is_hidden)


@register.simple_tag
def arithmetic(entry: Entry) -> str:
    """Render how a game's entry was calculated. A template would take most of a profile's time."""
    rating, opponent, k, scored = cast(
        tuple[int, int, int, float], (entry.rating, entry.opponent_rating, entry.k, entry.score)
    )
    expected, due = elo.expected(rating, opponent), elo.change(rating, opponent, k, scored)
    exponent, share = f"({opponent} − {rating}) ÷ {elo.SCALE}", Number(expected, 3)
    change = (
        f"{k} × ({score(scored)} − {share}) = {signed(k * (scored - expected), 2)} ≈ {points(due)}"
    )
    if due != entry.change:
        held = points(entry.change)
        change = gettext("%(change)s, held by the floor to %(held)s", change=change, held=held)
    moved = f"{entry.before} → {entry.after}"
    steps = {
        gettext("At the start"): gettext(
            "%(rating)s against %(opponent)s", rating=rating, opponent=opponent
        ),
        gettext("Expected"): f"1 ÷ (1 + 10<sup>{exponent}</sup>) = {share}",
        "K": k,
        gettext("Score"): score(scored),
        pgettext("of a rating", "Change"): change,
        gettext("Rating"): moved
        if entry.before == rating
        else gettext("%(moved)s (it changed during the game)", moved=moved),
    }
    rows = "".join(f"<dt>{name}</dt><dd>{working}</dd>\n" for name, working in steps.items())
    return mark_safe(f'<dl class="arithmetic">{rows}</dl>')  # It holds only numbers and our words.


@register.simple_tag(takes_context=True)
def rating_list_rows(context: template.Context, rows: list[Row], own: str, shown: str) -> str:
    """Render the rating list's rows. A template is far slower over so many."""
    labels = {band: escape(capfirst(label)) for band, label in band_labels().items()}

    def rendered(row: Row) -> str:
        player = row.player
        marks = ' aria-current="true"' if player.name == own else ""
        marks += ' id="shown"' if player.name == shown else ""
        return (
            f'<tr{marks}><th scope="row">{row.place}</th>\n'
            f"<td>{player_name(context, player, with_rating=False)}</td>\n"
            f'<td class="band">{labels[player.band]}</td>\n'
            f"<td><strong>{bands.shown(player.rating, player.provisional)}</strong></td>\n"
            f"<td>{player.games}</td>\n<td>{points(row.change) if row.change else ''}</td></tr>\n"
        )

    return mark_safe("".join(map(rendered, rows)))


@register.inclusion_tag("ratings/chart.html")
def rating_chart(player: Player) -> dict[str, object]:
    """Render a player's rating chart."""
    return {"chart": chart.chart_of(player), "most": chart.MAX_POINTS}


@register.simple_tag(takes_context=True)
def what_happened(context: template.Context, entry: Entry, by_handle: bool = False) -> str:
    name_of = str if by_handle else context["shown_names"].of
    return news.what_happened(entry, name_of(entry.opponent) if entry.opponent else "")
