"""Closes the sockets of sign-ins and tokens that have ended, on whichever process they ended."""

from datetime import timedelta

from django.db.models.functions import Now

from chessdada.live.connection import SIGNED_OUT
from chessdada.live.hub import player_topic
from chessdada.live.process import Service
from chessdada.players import callers
from chessdada.players.models import Player
from chessdada.web.scopes import Caller

# Longer than a process can stall and keep its sockets, so that none misses a revocation.
RECENT = timedelta(seconds=30)


class RevocationWatcher(Service):
    async def every_second(self) -> None:
        database = self.process.database
        for player in await database.read(_recently_revoked):
            for connection in list(self.process.hub.followers(player_topic(player))):
                if not await database.read(_still_signed_in, connection.caller):
                    connection.close(SIGNED_OUT, "That sign-in has ended.")


def _recently_revoked() -> list[int]:
    return list(Player.objects.filter(revoked_at__gt=Now() - RECENT).values_list("id", flat=True))


def _still_signed_in(caller: Caller | None) -> bool:
    return caller is not None and callers.holder_of(caller.credential) == caller.player
