"""Shuts out those who registered themselves when a site closes, and lets them back in.

Someone who is shut out loses nothing but the rights of a member. They can finish a live game.
"""

from django.db import transaction
from django.db.models import Count, QuerySet

from chessdada.live.feed.changes import publish
from chessdada.players.groups import authority
from chessdada.players.models import Club, Player
from chessdada.players.topics import ACCESS


def self_registered() -> QuerySet[Player]:
    """Return the open accounts that no organiser has made, kept or given a role."""
    found = Player.objects.filter(self_registered=True, is_active=True)
    return found.exclude(shut_out=False, id__in=authority.with_a_role())


def to_review(club: Club) -> dict[str, int]:
    """Count the self-registered who are `out` and `inside`, until they have been reviewed."""
    if not club.awaits_review:
        return {}
    counts = self_registered().values_list("shut_out").annotate(Count("id"))
    return {"out" if is_out else "inside": count for is_out, count in counts}


def shut_out(players: QuerySet[Player]) -> int:
    """Shut out those of the players who are in, and return how many that is."""
    return _update(players.filter(shut_out=False), shut_out=True)


def keep(players: QuerySet[Player]) -> int:
    """Make the players members for good, and return how many they are."""
    return _update(players, shut_out=False, self_registered=False)


def let_everyone_back() -> None:
    _update(Player.objects.filter(shut_out=True), shut_out=False)


@transaction.atomic
def _update(players: QuerySet[Player], **values: bool) -> int:
    if count := players.update(**values):
        publish(ACCESS())
    return count
