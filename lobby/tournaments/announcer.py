"""Tells players what concerns them in a tournament, on whatever page they are."""

from collections.abc import Iterator

from chessdada.live.feed import ChangeFeed
from chessdada.live.hub import player_group
from chessdada.live.process import Process
from chessdada.live.service import Service
from chessdada.notifications.transports import Warning
from games.rules.terms import Color
from lobby.tournaments.messages import ListChanged
from lobby.tournaments.models import Board
from lobby.tournaments.topics import BOARD_NEWS, LISTED


class TournamentAnnouncer(Service):
    def __init__(self, process: Process, feed: ChangeFeed) -> None:
        super().__init__(process)
        feed.subscribe(BOARD_NEWS, self._on_news)
        feed.subscribe(LISTED, self._on_list_changed)

    async def _on_news(self, boards: set[str]) -> None:
        for player, words in await self.process.database.read(_news, boards):
            self.process.hub.tell(player_group(player), Warning(words))

    async def _on_list_changed(self, groups: set[str]) -> None:
        ids = [int(group) if group else None for group in groups]
        concerned = [
            connection
            for connection in self.process.connections
            if any(group.startswith("room:") for group in connection.groups)
            and any(map(connection.viewer.sees_group, ids))
        ]
        self.process.hub.send(concerned, ListChanged())


def _news(ids: set[str]) -> list[tuple[int, str]]:
    boards = Board.objects.filter(id__in=ids).select_related("white", "black", "tournament")
    return [each for board in boards for each in _about(board)]


def _about(board: Board) -> Iterator[tuple[int, str]]:
    """Yield each player who is to be told how their board stands, with the words."""
    tournament = board.tournament
    where = f"Round {board.round} of {tournament}"
    if board.black is None:
        yield board.white_id, f"{where}: you have the bye, which is worth a point."
        return
    for color, me, other in (
        (Color.WHITE, board.white, board.black),
        (Color.BLACK, board.black, board.white),
    ):
        if board.set_aside:
            yield me.id, f"The organiser has ended all games in {tournament}. Nobody is to blame."
        elif board.ready:
            if board.ready != color:
                yield me.id, f"{other} is ready to play you in {tournament}. See Tournaments."
        elif not (board.result or board.game_id):
            waits = " It starts when you are both here and free." if tournament.is_live else ""
            game = f"you have {color.title()} against {other}, on board {board.number}"
            yield me.id, f"{where}: {game}.{waits}"
