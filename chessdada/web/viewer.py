"""The one rule of what somebody may see. Pages, routes, sockets and exports all ask it.

`chessdada.players.groups.visibility` reads a `Viewer` from the database.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Q

from chessdada.refusal import NotSignedIn
from chessdada.words import gettext_lazy

MEMBERS_ONLY = gettext_lazy("This site is open only to its members. Sign in.")
# Django leaves this out of the SQL, with whatever it is an alternative to, so an index can count.
_EVERY_ROW = ~Q(pk__in=[])


class Sight(NamedTuple):
    """What a viewer sees beyond what is public. Viewers with equal sights can share a list.

    In `groups` and `full_names`, None stands for all.
    """

    groups: frozenset[int] | None = frozenset()
    full_names: frozenset[int] | None = frozenset()  # the players' ids
    chat: bool = True  # A site can keep all chat from strangers.

    def has_group(self, group: int | None) -> bool:
        """Say whether something that is limited to this group, or to none, may be seen."""
        return group is None or self.groups is None or group in self.groups

    @property
    def has_any_full_name(self) -> bool:
        return self.full_names != frozenset()

    def has_full_name(self, player: int) -> bool:
        return self.full_names is None or player in self.full_names


@dataclass(frozen=True)
class Viewer:
    """A player, or a visitor, with what the club's settings and their groups let them see."""

    player: int | None = None
    sight: Sight = field(default_factory=Sight)
    may_enter: bool = True  # A closed site lets in only its members.
    finishing: str | None = None  # the live game of a stranger who may not otherwise enter
    is_superuser: bool = False
    organises_site: bool = False
    organised_groups: frozenset[int] = frozenset()  # those that name them as an organiser

    @property
    def is_organiser(self) -> bool:
        return self.organises_site or bool(self.organised_groups)

    def check_may_enter(self, game: str | None = None) -> None:
        """Refuse whoever a closed site keeps out, unless they ask for the game that they are in."""
        if not self.may_enter and (game is None or game != self.finishing):
            raise NotSignedIn(MEMBERS_ONLY)

    def sees_group(self, group: int | None) -> bool:
        return self.sight.has_group(group)

    def sees_full_name(self, player: int) -> bool:
        return player == self.player or self.sight.has_full_name(player)

    def group_is_seen(self, column: str = "group") -> Q:
        """Return `sees_group` as a query's condition on a column that holds a group or null."""
        if self.sight.groups is None:
            return _EVERY_ROW
        return Q(**{column: None}) | Q(**{f"{column}__in": self.sight.groups})

    def full_name_is_seen(self) -> Q:
        """Return `sees_full_name` as a condition on a query of players."""
        if self.sight.full_names is None:
            return _EVERY_ROW
        return Q(id=self.player) | Q(id__in=self.sight.full_names)
