"""The answer to a challenge that asks, with `keepAliveStream`, to be told its outcome."""

from collections.abc import Awaitable, Callable

from chessdada.lichess.schemas import Json
from chessdada.lichess.streams import Stream
from chessdada.live.process.database import Database
from chessdada.live.sockets.connection import Connection
from games.models import Game
from lobby.models import Table
from lobby.tables import invitations


class ChallengeStream(Stream):
    """Sends a challenge, and ends with `{"done": …}` once it is accepted, declined or cancelled."""

    def __init__(self, database: Database, invite: Callable[[], Awaitable[Json]]) -> None:
        self._database, self._invite = database, invite

    async def open(self, connection: Connection) -> None:
        challenge = await self._invite()  # Its sender is connected now, so it can be accepted.
        self._id, self._unsent = challenge["id"], list[object]([challenge])

    async def translate(self, messages: list[object]) -> list[object]:
        lines, self._unsent = self._unsent, []
        if outcome := await self._database.read(_outcome, self._id):
            lines.append({"done": outcome})
            self.finished = True
        return lines


def _outcome(id: str) -> str | None:
    if Table.objects.filter(id=id, game=None).exists():
        return None
    if Game.objects.filter(id=id).exists():
        return "accepted"
    return "declined" if invitations.declined_for(id) else "canceled"
