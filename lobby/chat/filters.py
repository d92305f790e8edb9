"""Decides which lines a listener hears."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import F, Q

from lobby.models import Line
from lobby.moderation import blocks
from lobby.tables import writing


class ChatFilter(NamedTuple):
    player: int | None = None  # None for a visitor, who hears everything
    blocked: Collection[int] = ()  # the players whom they have blocked, or who have blocked them
    playing: str | None = None  # their live game

    def allows(self, line: Line) -> bool:
        if line.player_id in self.blocked:
            return False
        if self.playing is None or line.player_id == self.player:
            return True
        # Anything but the opponent's words that reached a player in a live game could be advice.
        if line.game is None or line.game.id != self.playing:
            return False
        return line.game.color_of(line.player_id) is not None and not line.aside

    def condition(self) -> Q:
        """Return `allows` as a query's condition."""
        unblocked = ~Q(player__in=self.blocked)
        if self.playing is None:
            return unblocked
        by_a_player = Q(player=F("game__white")) | Q(player=F("game__black"))
        return unblocked & (Q(player=self.player) | Q(by_a_player, game=self.playing, aside=False))


def filter_of(player: int | None) -> ChatFilter:
    """Read a player's filter from the database."""
    if player is None:
        return ChatFilter()
    seat = writing.seat_of(player)
    playing = seat.table if seat and seat.playing else None
    return ChatFilter(player, blocks.apart([player])[player], playing)
