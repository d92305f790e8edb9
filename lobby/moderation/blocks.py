"""Blocks. Each works both ways, whichever of the two made it."""

from collections import defaultdict
from collections.abc import Collection

from django.db import transaction
from django.db.models import Q, QuerySet

from chessdada.db.prepared import Prepared
from chessdada.players import accounts
from chessdada.players.models import Player
from chessdada.refusal import Code, Refusal
from lobby.models import Block

MAX_BLOCKS = 500


@transaction.atomic
def block(player: int, name: str) -> int:
    """Returns the other's id. Both stay locked until the caller's transaction ends."""
    other = accounts.find(name).id
    if other == player:
        raise Refusal(Code.FORBIDDEN, "You cannot block yourself.")
    Player.objects.lock(player, other)
    if Block.objects.filter(player=player).exclude(blocked=other).count() >= MAX_BLOCKS:
        raise Refusal(Code.FORBIDDEN, f"You can block {MAX_BLOCKS} players. Unblock some first.")
    Block.objects.get_or_create(player_id=player, blocked_id=other)
    return other


def unblock(player: int, name: str) -> None:
    Block.objects.filter(player=player, blocked=accounts.find(name)).delete()


@Prepared
def blocked_by(player: int) -> QuerySet[Block, str]:
    blocks = Block.objects.filter(player=player).order_by("id")
    return blocks.values_list("blocked__username", flat=True)


def apart(players: Collection[int]) -> dict[int, dict[int, str]]:
    """Who is kept apart from whom, by id and with their name, as far as it concerns these."""
    found: dict[int, dict[int, str]] = defaultdict(dict)
    for one, its_name, other, others_name in _touching(players):
        found[one][other], found[other][one] = others_name, its_name
    return found


def stands_between(one: int, other: int) -> bool:
    return other in apart([one])[one]


@Prepared
def _touching(players: Collection[int]) -> QuerySet[Block, tuple[int, str, int, str]]:
    blocks = Block.objects.filter(Q(player__in=players) | Q(blocked__in=players))
    return blocks.values_list("player", "player__username", "blocked", "blocked__username")
