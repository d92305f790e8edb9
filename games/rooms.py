"""The rooms that games have been played in. To a game, a room is only a slug."""

from games.models import Game


def room_choices() -> list[tuple[str, str]]:
    """For a filter. It steps through the index, where DISTINCT would read every game."""
    slugs = Game.objects.order_by("room").values_list("room", flat=True)
    choices = [("", "Any")]
    while slug := slugs.filter(room__gt=choices[-1][0]).first():
        choices.append((slug, slug))
    return choices
