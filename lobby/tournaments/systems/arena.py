"""The arena, which pairs whoever is free until its time is up. One round holds all its games."""

from collections.abc import Collection
from functools import cached_property
from typing import ClassVar

from django.db.models import Max

from chessdada.live.process.heartbeat import Moment
from chessdada.players.models import Player
from chessdada.refusal import Code, Refusal
from chessdada.words import Text, gettext, gettext_lazy
from games.rules.terms import Color
from lobby.models import Block
from lobby.moderation import blocks
from lobby.tournaments.models import Board, Boards
from lobby.tournaments.play.base import free
from lobby.tournaments.play.live import Live
from lobby.tournaments.rules import arena
from lobby.tournaments.rules.crosstable import PLAYED, Pair, Standing
from lobby.tournaments.rules.tiebreaks import PERFORMANCE
from lobby.tournaments.systems.base import Control, System

LATEST_GAMES_LISTED = 100


class Arena(System):
    key, name = "arena", gettext_lazy("Arena")
    about = gettext_lazy("A new opponent as soon as a game ends, until time is up.")
    max_players = 2000
    settings = ("minutes",)
    only_way = Live
    points_for_a_win = 2
    usual_tiebreaks = (PERFORMANCE,)
    first_colors = (Color.WHITE,)
    results = (*PLAYED, "--")
    refuses: ClassVar[dict[Control, Text]] = {
        "byes": gettext_lazy("An arena has no byes."),
        "changing_rounds": gettext_lazy("An arena has no rounds."),
    }

    def begin(self, now: int) -> list[list[Pair]]:
        self.tournament.due_at = now + (self.tournament.minutes or 0) * 60_000
        return [[]]

    def has_closed(self, round: int) -> bool:
        return True

    def games_due(self, now: int, free_since: dict[int, int]) -> list[tuple[int, int]]:
        """Return the ids of the players to pair, with White first.

        `free_since` is this process's note of when each player was first seen in no game.
        """
        entered = self.tournament.entrants.filter(absence="")
        idle = set(entered.filter(player__seat__table__game=None).values_list("player", flat=True))
        for player in free_since.keys() - idle:
            del free_since[player]
        for player in idle:
            free_since.setdefault(player, now)
        is_fresh = not self.tournament.boards.exists()
        waited = {id: arena.GATHER_MS if is_fresh else now - free_since[id] for id in free(idle)}
        if self.is_over(now) or len(waited) < 2 or max(waited.values()) < arena.GATHER_MS:
            return []
        are_playing = any(not game.result for game in self._games)
        found = arena.pairs(self._waiters(waited), others_are_playing=are_playing)
        pairs = [
            (self.entrant(white).player_id, self.entrant(black).player_id)
            for white, black in arena.with_colors(found, self._games)
        ]
        for white, black in pairs:
            del free_since[white], free_since[black]
        return pairs

    def _waiters(self, waited: dict[int, int]) -> list[arena.Waiter]:
        numbers, last_opponents = self.numbers, {}
        for game in self._games:
            last_opponents[game.white], last_opponents[game.black] = game.black, game.white
        entered = self.tournament.entrants.values("player")
        among = Block.objects.filter(player__in=entered, blocked__in=entered)
        blocked = among.values_list("player", "blocked")
        unwilling = [(numbers.get(one, 0), numbers.get(other, 0)) for one, other in blocked]
        apart, present = blocks.both_ways([*self.apart, *unwilling]), set(self.present)
        return [
            arena.Waiter(
                number, waited[id], last_opponents.get(number), frozenset(apart.get(number, ()))
            )
            for number in (standing.player for standing in self.standings)
            if number in present and (id := self.entrant(number).player_id) in waited
        ]

    def start_games(self, due: list[tuple[int, int]], moment: Moment) -> None:
        """Start the games of the pairs who are still free. Another process may have been first."""
        if self.is_over(moment.now):
            return
        players = Player.objects.lock(*(player for pair in due for player in pair))
        ready = free(self.way.still_entered(list(players)))
        last = self.tournament.boards.filter(round=1).aggregate(last=Max("number"))["last"] or 0
        for number, (white, black) in enumerate(filter(ready.issuperset, due), last + 1):
            board = Board(
                tournament=self.tournament, round=1, number=number, white_id=white, black_id=black
            )
            self.way.start_game(board, moment, self.round_name(board))

    def close_unplayed(self, board: Board, missing: Collection[int]) -> None:
        super().close_unplayed(board, missing)
        board.delete()

    def due_after_outage(self, due_at: int, length: int, now: int) -> int:
        return due_at + length

    def is_over(self, now: int) -> bool:
        return (self.tournament.due_at or 0) <= now

    def finish_after_games(self, now: int) -> None:
        self.tournament.due_at = min(now, self.tournament.due_at or 0)

    @cached_property
    def _games(self) -> list[arena.Game]:
        return [
            arena.Game(white, black or 0, result, plies)
            for _, white, black, result, plies in self._boards()
        ]

    @cached_property
    def standings(self) -> list[Standing]:
        ratings = {number: entrant.rating for number, entrant in enumerate(self.entrants, 1)}
        return arena.standings(arena.sheets(ratings, self._games))

    def trf_type(self) -> str:
        raise Refusal(Code.NOT_FOUND, gettext("An arena has no rounds, which TRF needs."))

    def round_name(self, board: Board) -> str:
        return ""

    def tabs(self) -> dict[str, str]:
        return {"standings": gettext("Standings"), "pairings": gettext("Games")}

    def listed(self, boards: Boards) -> Boards:
        return boards.order_by("-number")[:LATEST_GAMES_LISTED]

    def current(self, boards: Boards) -> Boards:
        return boards.open()

    def fingerprint(self) -> str:
        return self.tournament.status  # Its boards come and go by themselves.
