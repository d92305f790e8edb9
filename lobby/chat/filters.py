"""Decides which lines a listener hears.

Anything but the opponent's words that reached a player during their game could be advice. So a
player in a live game hears nothing else, and one in a daily game does not hear its spectators.
"""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import F, Q

from lobby.models import Line
from lobby.moderation import blocks
from lobby.tables import writing

BY_A_PLAYER = Q(Q(player=F("game__white")) | Q(player=F("game__black")), aside=False)


class ChatFilter(NamedTuple):
    player: int | None = None  # None for a visitor, who hears everything
    blocked: Collection[int] = ()  # the players whom they have blocked, or who have blocked them
    playing: str | None = None  # their live game

    def allows(self, line: Line) -> bool:
        if line.player_id in self.blocked:
            return False
        if line.player_id == self.player:
            return True
        game = line.game
        is_by_a_player = bool(game and game.color_of(line.player_id)) and not line.aside
        if self.playing is not None:
            return is_by_a_player and line.game_id == self.playing
        return is_by_a_player or not (game and not game.ended_at and game.color_of(self.player))

    def condition(self) -> Q:
        """Return `allows` as a query's condition."""
        if self.playing is not None:
            heard = BY_A_PLAYER & Q(game=self.playing)
        elif self.player is None:
            return ~Q(player__in=self.blocked)
        else:
            theirs = Q(game__white=self.player) | Q(game__black=self.player)
            heard = BY_A_PLAYER | Q(game=None) | Q(game__ended_at__isnull=False) | ~theirs
        return ~Q(player__in=self.blocked) & (Q(player=self.player) | heard)


def filter_of(player: int | None) -> ChatFilter:
    """Read a player's filter from the database."""
    if player is None:
        return ChatFilter()
    seat = writing.seat_of(player)
    playing = seat.table if seat and seat.playing else None
    return ChatFilter(player, blocks.apart([player])[player], playing)
