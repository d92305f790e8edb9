"""Recognises the names of erased players, so that an old list does not bring them back.

Only a keyed hash of each name is stored. The key is the site's secret key.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from django.utils.crypto import salted_hmac

from chessdada.players.models import ErasedName, Player
from chessdada.players.names import full_names


def remember(player: Player, names: Iterable[str]) -> None:
    digests = {_digest(name) for name in names if name}
    ErasedName.objects.bulk_create(ErasedName(player=player, digest=each) for each in digests)


class ErasedIndex:
    """Looks up handles and full names, in any order or letter case, among the erased players."""

    def __init__(self) -> None:
        self._players: dict[str, set[int]] = defaultdict(set)
        for digest, player in ErasedName.objects.values_list("digest", "player"):
            self._players[digest].add(player)
        self._digest = cache(_digest)

    def find(self, *names: str) -> set[int]:
        """Return the ids of the erased players who had any of these names."""
        digests = [self._digest(name) for name in names if name] if self._players else []
        return {player for digest in digests for player in self._players.get(digest, ())}


def _digest(name: str) -> str:
    spelling = full_names.in_any_order(name).encode(errors="replace")
    return salted_hmac("chessdada.erased-name", spelling, algorithm="sha256").hexdigest()
