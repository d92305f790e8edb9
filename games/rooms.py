"""Lists the rooms that games have been played in. A game knows its room only by its slug."""

from chessdada.words import gettext
from games.models import Game


def room_choices() -> list[tuple[str, str]]:
    """Return the choices for a filter by room, starting with "Any".

    It steps through the index one room at a time, because DISTINCT would read every game.
    """
    slugs = Game.objects.order_by("room").values_list("room", flat=True)
    choices = [("", gettext("Any"))]
    while slug := slugs.filter(room__gt=choices[-1][0]).first():
        choices.append((slug, slug))
    return choices
