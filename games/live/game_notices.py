"""Tells of a game's new events only those other processes that have the game in memory.

A process that loads a game says so to all the others. Those that have the game answer it, and from
then on they write only to each other. So no process pays for the moves of games that it lacks.
"""

import time
from collections.abc import Callable

from chessdada.live.feed.notices import Notices
from games.live.game import LiveGame

NOTICE = "game"
SECONDS_FOR_ANSWERS = 1


class GameNotices:
    def __init__(
        self,
        notices: Notices,
        held: Callable[[str], LiveGame | None],
        catch_up: Callable[[str, int], object],
    ) -> None:
        """`catch_up` is given a game's id, and a `seq` that another process has reached."""
        self._notices, self._held, self._catch_up = notices, held, catch_up
        notices.listen(NOTICE, self._on_notice)

    def find_holders(self, game: LiveGame) -> None:
        """Ask which other processes have a game, and tell them that this one has."""
        if not game.state.ending:
            game.asked_at = time.monotonic()
            self._notices.send(NOTICE, (game.id, game.state.seq, self._notices.address, True))

    def tell(self, game: LiveGame, seq: int) -> None:
        """Say that a log has grown. All are told until the answers have had time to come."""
        if self._notices.is_shared:
            is_known = time.monotonic() > game.asked_at + SECONDS_FOR_ANSWERS
            detail = (game.id, seq, self._notices.address, False)
            self._notices.send(NOTICE, detail, to=game.other_processes if is_known else None)

    def _on_notice(self, detail: tuple[str, int, str, bool]) -> None:
        id, seq, sender, asks = detail
        if game := self._held(id):
            game.other_processes.add(sender)
            if asks and game.loaded:  # One that is being loaded is about to ask in its turn.
                answer = (id, game.state.seq, self._notices.address, False)
                self._notices.send(NOTICE, answer, to=[sender])
            self._catch_up(id, seq)
