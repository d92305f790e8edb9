"""Chooses the name under which a person is shown, for pages, scripts and notifications alike.

Whoever may see a full name sees that, and everyone else sees the handle. The handle follows a full
name only if the viewer could take the person for somebody else: `Sam Taylor (samt2)`.
"""

from collections import defaultdict
from collections.abc import Mapping

from django.db.models import Count, Exists, OuterRef, Q
from django.db.models.functions import Lower

from chessdada.players import models, schemas
from chessdada.web.viewer import Viewer

# Maps a player's handle to the ids of everyone who has that player's name, including the player.
# None stands for somebody who counts for every viewer, which is so when a name is also a handle.
Namesakes = Mapping[str, list[int | None]]


# These are built once, since building a query takes longer than running it.
_NAMED = models.Player.objects.exclude(full_name="")
_SHARED = _NAMED.values("folded_full_name").alias(count=Count("id")).filter(count__gt=1)
_WITH_THAT_HANDLE = (
    models.Player.objects.alias(handle=Lower("username"))
    .filter(handle=Lower(OuterRef("full_name")))
    .exclude(id=OuterRef("id"))
)
_CONFUSABLE = (
    _NAMED.annotate(is_a_handle=Exists(_WITH_THAT_HANDLE))
    .filter(Q(is_a_handle=True) | Q(folded_full_name__in=_SHARED))
    .values_list("username", "id", "folded_full_name", "is_a_handle")
)


def read_namesakes() -> Namesakes:
    """Find everyone whose full name is also somebody else's name, in one query."""
    rows = list(_CONFUSABLE.all())
    by_name: dict[str, list[int | None]] = defaultdict(list)
    for _, id, name, _ in rows:
        by_name[name].append(id)
    return {
        handle: [None, None] if is_a_handle else by_name[name]
        for handle, _, name, is_a_handle in rows
    }


class ShownNames:
    """Names people for one viewer. It reads the namesakes at most once, so do not keep it long."""

    def __init__(self, viewer: Viewer, namesakes: Namesakes | None = None) -> None:
        self._viewer, self._namesakes = viewer, namesakes

    def of(self, player: models.Player | schemas.Profile, *, with_handle: bool = False) -> str:
        """Return a player's name. `with_handle` is for pages on which accounts are managed."""
        if isinstance(player, models.Player):
            handle, full_name = player.username, schemas.full_name(player, self._viewer)
        else:
            handle, full_name = player.name, player.full_name
        if full_name and full_name != handle and (with_handle or self._has_namesake(handle)):
            return f"{full_name} ({handle})"
        return full_name or handle

    def _has_namesake(self, handle: str) -> bool:
        """Count only the names that the viewer sees, or the handle would give a hidden one away."""
        if not self._viewer.sight.has_any_full_name:
            return False
        if self._namesakes is None:
            self._namesakes = read_namesakes()
        ids = self._namesakes.get(handle, ())
        return sum(id is None or self._viewer.sees_full_name(id) for id in ids) > 1
