"""Blocking and unblocking. A block works both ways, whichever of the two made it."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from chessdada.live.feed.changes import publish
from chessdada.players import accounts
from chessdada.players.models import Player
from chessdada.refusal import Code, Refusal
from chessdada.words import gettext
from lobby.models import Block
from lobby.topics import BLOCKS

MAX_BLOCKS = 500

# This is built once, since every socket asks it as it opens.
_BLOCKED_NAMES = Block.objects.order_by("id").values_list("blocked__username", flat=True)


@transaction.atomic
def block(player: int, name: str) -> int:
    """Block a player and return their id. Both stay locked until the transaction ends."""
    other = accounts.find(name).id
    if other == player:
        raise Refusal(Code.FORBIDDEN, gettext("You cannot block yourself."))
    Player.objects.lock(player, other)
    if Block.objects.filter(player=player).exclude(blocked=other).count() >= MAX_BLOCKS:
        raise Refusal(
            Code.FORBIDDEN,
            gettext(
                "You can block %(max_blocks)s players. Unblock some first.", max_blocks=MAX_BLOCKS
            ),
        )
    Block.objects.get_or_create(player_id=player, blocked_id=other)
    publish(BLOCKS(player))
    return other


@transaction.atomic
def unblock(player: int, name: str) -> None:
    Block.objects.filter(player=player, blocked=accounts.find(name)).delete()
    publish(BLOCKS(player))


def blocked_by(player: int) -> list[str]:
    """Return the names that a player has blocked, in the order in which they did."""
    return list(_BLOCKED_NAMES.filter(player=player))


def apart(players: Collection[int]) -> dict[int, set[int]]:
    """Return who is kept apart from whom, for the blocks that involve any of these players."""
    involving = Block.objects.filter(Q(player__in=players) | Q(blocked__in=players))
    return both_ways(involving.values_list("player", "blocked"))


def exist_between(player: int | None, other: OuterRef) -> Exists:
    """Return a query's condition that either of two players has blocked the other."""
    either = Q(player=player, blocked=other) | Q(player=other, blocked=player)
    return Exists(Block.objects.filter(either))


def both_ways(blocks: Iterable[tuple[int, int]]) -> dict[int, set[int]]:
    """Turn pairs of ids into each player's set of others. Any other player's set is empty."""
    found = defaultdict(set)
    for one, other in blocks:
        found[one].add(other)
        found[other].add(one)
    return found
