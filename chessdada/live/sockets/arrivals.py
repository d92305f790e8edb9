"""Keeps track of the commands that have reached this process and are not yet decided."""

from collections.abc import Iterator
from contextlib import contextmanager


class Arrivals:
    """No deadline of a game is enforced while a command that came before it is still waiting."""

    def __init__(self) -> None:
        self._times: dict[str, list[int]] = {}

    def add(self, game: str, arrived: int) -> None:
        self._times.setdefault(game, []).append(arrived)

    def remove(self, game: str, arrived: int) -> None:
        self._times[game].remove(arrived)
        if not self._times[game]:
            del self._times[game]

    @contextmanager
    def waiting(self, game: str, arrived: int) -> Iterator[None]:
        self.add(game, arrived)
        try:
            yield
        finally:
            self.remove(game, arrived)

    def earliest(self, game: str, otherwise: int) -> int:
        """Return when the game's oldest undecided command arrived, or `otherwise` if earlier."""
        return min((otherwise, *self._times.get(game, ())))
