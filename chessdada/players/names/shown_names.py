"""Chooses the name under which a person is shown, for pages, scripts and exports alike.

Whoever may see a full name sees that, and everyone else sees the handle. The handle follows a full
name only if the viewer could take the person for somebody else: `Sam Taylor (samt2)`.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Lower

from chessdada.players import models, schemas
from chessdada.web.viewer import Viewer

# Maps a player's handle to the ids of everyone who has that player's name, including the player.
# None stands for somebody who counts for every viewer, which is so when a name is also a handle.
Namesakes = Mapping[str, list[int | None]]


def listed_name(handle: str, full_name: str | None) -> str:
    """Return the name without a handle after it, as a roster, a slip or a TRF file has it."""
    return full_name or handle


def name_with_handle(handle: str, full_name: str | None) -> str:
    """Return the name that fits exactly one account, as in `Sam Taylor (samt2)`."""
    return f"{full_name} ({handle})" if full_name and full_name != handle else handle


class ShownNames:
    """Names people for one viewer. It reads the namesakes at most once, so do not keep it long."""

    def __init__(self, viewer: Viewer, namesakes: Namesakes | None = None) -> None:
        self.viewer, self._namesakes = viewer, namesakes

    def of(self, player: models.Player | schemas.Profile, *, with_handle: bool = False) -> str:
        """Return a player's name. `with_handle` is for pages on which accounts are managed."""
        if isinstance(player, models.Player):
            handle, full_name = player.username, schemas.full_name(player, self.viewer)
        else:
            handle, full_name = player.name, player.full_name
        if full_name and (with_handle or self._has_namesake(handle)):
            return name_with_handle(handle, full_name)
        return listed_name(handle, full_name)

    def listed(self, player: models.Player) -> str:
        """Return the `listed_name` that the viewer may see, for a file that other programs read."""
        return listed_name(player.username, schemas.full_name(player, self.viewer))

    def _has_namesake(self, handle: str) -> bool:
        """Count only the names that the viewer sees, or the handle would give a hidden one away."""
        if not self.viewer.sight.has_any_full_name:
            return False
        if self._namesakes is None:
            self._namesakes = read_namesakes()
        ids = self._namesakes.get(handle, ())
        return sum(id is None or self.viewer.sees_full_name(id) for id in ids) > 1


def read_namesakes() -> Namesakes:
    """Find everyone whose full name is also somebody else's name. This scans all players."""
    rows = list(_confusable().all())
    by_name: dict[str, list[int | None]] = defaultdict(list)
    for _, id, name, _ in rows:
        by_name[name].append(id)
    return {
        handle: [None, None] if is_a_handle else by_name[name]
        for handle, _, name, is_a_handle in rows
    }


@cache  # On a small site, building this query takes longer than running it.
def _confusable() -> QuerySet[models.Player, Any]:
    named = models.Player.objects.exclude(full_name="")
    shared = named.values("folded_full_name").alias(count=Count("id")).filter(count__gt=1)
    with_that_handle = (
        models.Player.objects.alias(handle=Lower("username"))
        .filter(handle=Lower(OuterRef("full_name")))
        .exclude(id=OuterRef("id"))
    )
    return (
        named.annotate(is_a_handle=Exists(with_that_handle))
        .filter(Q(is_a_handle=True) | Q(folded_full_name__in=shared))
        .values_list("username", "id", "folded_full_name", "is_a_handle")
    )
