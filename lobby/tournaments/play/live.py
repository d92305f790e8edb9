"""Live play, where the site starts each game as soon as both of its players are there."""

from collections.abc import Collection, Iterator

from chessdada.words import gettext_lazy
from lobby.models import LINGER_MS, Presence
from lobby.tournaments.models import Board, players_of
from lobby.tournaments.play.base import Due, Way, free, idle


class Live(Way):
    key, name = "live", gettext_lazy("Online, all together")
    about = gettext_lazy("The site pairs each round and starts its games.")
    settings = ("guests", "room", "clock", "own_start", "waits")
    runs_by_itself = is_simultaneous = True

    def who_is_there(self, players: Collection[int]) -> set[int]:
        """Return the players who are connected, or were between two pages as the round fell due."""
        theirs = Presence.objects.filter(player__in=players)
        there = theirs.connected()
        if due_at := self.tournament.due_at:
            there |= theirs.filter(closed_at__range=(due_at - LINGER_MS, due_at + LINGER_MS))
        return set(there.values_list("player", flat=True))

    def boards_due(self, boards: list[Board], now: int) -> Iterator[Due]:
        """Start the games whose players are there, and begin or end the wait for the others.

        Nobody waits for a player who has withdrawn. A player between two pages is not missing.
        """
        entered = self.still_entered(players_of(boards))
        ready = free(entered)
        nearby = idle(entered).since(now - LINGER_MS).values_list("player", flat=True)
        for board in boards:
            is_late = board.waits_until is not None and board.waits_until <= now
            expected = nearby if is_late else entered
            if ready.issuperset(board.players):
                yield Due(board)
            elif missing := [player for player in board.players if player not in expected]:
                yield Due(board, missing)
            elif board.waits_until is None:
                yield Due(board, waits_until=now + self.tournament.wait_seconds * 1000)
