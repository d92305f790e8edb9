"""Closes the connections of sign-ins and tokens that have ended, wherever they were ended."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models.functions import Now

from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.process.serving import Process, Service
from chessdada.live.sockets.connection import SIGNED_OUT, Connection, player_group
from chessdada.players.models import Player
from chessdada.players.sign_in import credentials
from chessdada.players.topics import SIGN_INS

RECENT = timedelta(minutes=2)  # longer than the time between two full readings


class RevocationWatcher(Service):
    def __init__(self, process: Process, feed: ChangeFeed) -> None:
        super().__init__(process)
        self._feed = feed
        feed.subscribe(SIGN_INS, self._check)

    def on_connected(self, connection: Connection) -> None:
        if connection.player is not None:
            self._feed.repeat_if_changed(SIGN_INS(connection.player), connection.opened_at)

    async def read_all_again(self) -> bool:
        """Check the players who were revoked lately. Checking every connection costs too much."""
        return await self._check(await self.process.database.read(_recently_revoked))

    async def _check(self, players: Iterable[int | str]) -> bool:
        """Close these players' connections whose sign-in has ended, and say if there were any."""
        found = False
        for player in map(int, players):
            for connection in list(self.process.hub.followers(player_group(player))):
                assert connection.caller is not None
                credential = connection.caller.credential
                if await self.process.database.read(credentials.holder_of, credential) != player:
                    found |= not connection.closed
                    connection.close(SIGNED_OUT, "That sign-in has ended.")
        return found


def _recently_revoked() -> list[int]:
    return list(Player.objects.filter(revoked_at__gt=Now() - RECENT).values_list("id", flat=True))
