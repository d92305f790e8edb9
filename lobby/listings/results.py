"""Tells the lobby's pages when to fetch their card of recent results again.

An ending only adds a topic to the change that it publishes anyway, and an idle lobby costs nothing.
"""

from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.feed.changes import publish
from chessdada.live.process.serving import Process, Service
from games.models import Game
from lobby.messages import LOBBY_GROUP, ResultsChanged
from lobby.topics import RESULTS

SHORTEST_PAUSE_MS = 5000
# The pages spread their fetches, so a process answers 10 a second however many are open.
MS_FOR_EACH_PAGE = 100


def note_result(game: Game, **_: object) -> None:
    """Publish an ending that the card may show. This receives `game_finished`."""
    if game.result and not game.private:
        publish(RESULTS())


class ResultsAnnouncer(Service):
    """Announces a result at once, and any that follow it together after a pause."""

    def __init__(self, process: Process, feed: ChangeFeed) -> None:
        super().__init__(process)
        self._has_news = False
        self._pause = range(0)  # in the site's time
        feed.subscribe(RESULTS, self._on_results)

    async def every_second(self) -> None:
        hub, now = self.process.hub, self.process.clock.now()
        if self._has_news and now not in self._pause:
            within = len(hub.followers(LOBBY_GROUP)) * MS_FOR_EACH_PAGE
            self._has_news, self._pause = False, range(now, now + max(SHORTEST_PAUSE_MS, within))
            hub.tell(LOBBY_GROUP, ResultsChanged(within))

    async def _on_results(self, _: set[str]) -> None:
        self._has_news = True
        await self.every_second()
