"""Names the openings of the games that version 0.1 stored, which it did not do."""

from django.db import transaction

from games import openings
from games.models import Game


def work_out(count: int) -> dict[str, str]:
    """Return the openings of some ended games that have not been looked up, by the games' ids."""
    unnamed = Game.objects.filter(opening=None).values_list("id", "final")[:count]
    return {id: str(openings.of(final["moves"] if final else []) or "") for id, final in unnamed}


@transaction.atomic
def store(found: dict[str, str]) -> None:
    for id, opening in found.items():
        Game.objects.filter(id=id, opening=None).update(opening=opening)
