"""Tells every connection when a player's name changes, since any page may be showing it."""

from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.process.serving import Process, Service
from chessdada.live.sockets.messages import Message
from chessdada.players import schemas
from chessdada.players.models import Player
from chessdada.players.topics import RENAME


class PlayerRenamed(Message, tag="player.renamed"):
    was: str
    player: schemas.Player
    erased: bool


class RenameAnnouncer(Service):
    def __init__(self, process: Process, feed: ChangeFeed) -> None:
        super().__init__(process)
        feed.subscribe(RENAME, self._announce)

    async def _announce(self, keys: set[str]) -> None:
        for message in await self.process.database.read(_messages, keys):
            admitted = [
                each
                for each in self.process.connections
                if each.had_hello and each.viewer.may_enter
            ]
            self.process.hub.send(admitted, message)


def _messages(keys: set[str]) -> list[PlayerRenamed]:
    renames = [(int(id), was) for id, was in (key.split("/") for key in keys)]
    players = Player.objects.in_bulk([id for id, _ in renames])
    return [
        PlayerRenamed(was, schemas.player(player), erased=player.erased_at is not None)
        for id, was in renames
        if (player := players.get(id))
    ]
