"""Reads a tournament's entrants and results, in the forms that the pure rules take."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date
from functools import cached_property
from statistics import multimode

from chessdada.players import visibility
from chessdada.players.models import Club
from chessdada.players.schemas import unshown
from games.rules.terms import Color
from lobby.tournaments.models import Absence, Bye, Entrant, KeptApart, Tournament
from lobby.tournaments.rules import arena, fide
from lobby.tournaments.rules import crosstable as rules
from lobby.tournaments.rules.crosstable import Crosstable, Pairing, Standing, Task


class Reading:
    """One tournament as it stands. Each part is read when it is first needed."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament

    @cached_property
    def entrants(self) -> list[Entrant]:
        """The entrants with their players, by starting number."""
        found = list(self.tournament.entrants.select_related("player").defer(*unshown("player")))
        if self.tournament.is_planned:  # Their ratings are fixed only at the start.
            for entrant in found:
                entrant.rating = entrant.player.rating
        return sorted(found, key=lambda entrant: (-entrant.rating, entrant.id))

    @cached_property
    def numbers(self) -> dict[int, int]:
        """Each player's starting number, by their id."""
        return {entrant.player_id: number for number, entrant in enumerate(self.entrants, 1)}

    def entrant(self, number: int) -> Entrant:
        return self.entrants[number - 1]

    def _results(self) -> list[tuple[int, int, int | None, str, int | None]]:
        """Return each board's round, starting numbers, result and plies."""
        numbers = self.numbers
        rows = self.tournament.boards.values_list("round", "white", "black", "result", "plies")
        return [
            (round, numbers[white], numbers[black] if black else None, result, plies)
            for round, white, black, result, plies in rows
            if white in numbers
            and (black is None or black in numbers)  # One may have just entered.
        ]

    @cached_property
    def byes(self) -> list[rules.Bye]:
        """Every bye, also of rounds that are yet to be paired."""
        rows = Bye.objects.filter(entrant__tournament=self.tournament).order_by("id")
        return [
            rules.Bye(round, self.numbers[player], points)
            for round, player, points in rows.values_list("round", "entrant__player", "points")
            if player in self.numbers
        ]

    @cached_property
    def crosstable(self) -> Crosstable:
        tournament = self.tournament
        return Crosstable(
            tournament.is_swiss,
            tournament.rounds or 0,
            tournament.first_color == Color.WHITE,
            tuple(entrant.rating for entrant in self.entrants),
            tuple(Pairing(*row[:4]) for row in self._results()),
            tuple(bye for bye in self.byes if bye.round <= tournament.round),
        )

    @cached_property
    def arena_games(self) -> list[arena.Game]:
        rows = self._results()
        return [
            arena.Game(white, black or 0, result, plies) for _, white, black, result, plies in rows
        ]

    @cached_property
    def sheets(self) -> dict[int, arena.Sheet]:
        ratings = {number: entrant.rating for number, entrant in enumerate(self.entrants, 1)}
        return arena.sheets(ratings, self.arena_games)

    @cached_property
    def standings(self) -> list[Standing]:
        if self.tournament.is_arena:
            return arena.standings(self.sheets)
        return fide.standings(self.crosstable, tuple(self.tournament.tiebreaks), self.left_out)

    @cached_property
    def left_out(self) -> frozenset[int]:
        """The starting numbers of those who left a round robin before half of their games.

        By FIDE's General Regulations 6.6, their results are rated but do not count in standings.
        """
        tournament = self.tournament
        if tournament.is_planned or not tournament.is_round_robin:
            return frozenset()
        games_each = (len(self.entrants) - 1) * (2 if tournament.double else 1)
        return frozenset(
            number
            for number in self.crosstable.played_under_half(games_each)
            if self.entrant(number).missed_the_finish
            or (tournament.is_running and number not in self.present)
        )

    @cached_property
    def standings_of_all(self) -> list[Standing]:
        """The standings, followed by those who are left out of them, with no points."""
        last = len(self.standings) + 1
        return self.standings + [Standing(last, each, 0, {}, {}) for each in sorted(self.left_out)]

    @cached_property
    def apart(self) -> list[tuple[int, int]]:
        """The starting numbers of those who must not meet."""
        rows = KeptApart.objects.filter(one__tournament=self.tournament).order_by("id")
        pairs = rows.values_list("one__player", "other__player")
        return [(self.numbers[one], self.numbers[other]) for one, other in pairs]

    @cached_property
    def present(self) -> list[int]:
        """The starting numbers of those who are to be paired."""
        able = able_to_play(self.tournament, [each for each in self.entrants if not each.absence])
        return [self.numbers[entrant.player_id] for entrant in able]

    def task(self, round: int) -> Task:
        sitting_out = {bye.player for bye in self.byes if bye.round == round}
        present = tuple(number for number in self.present if number not in sitting_out)
        return Task(self.crosstable, round, present, tuple(self.apart))

    def sitting_out(self, round: int) -> list[rules.Bye]:
        """Return a bye for everyone who would be left out if a Swiss round were paired now.

        It has the points that were booked, unless its player has left the tournament.
        """
        present, left = self.task(round).present, have_left(self.tournament, self.numbers)
        booked = {bye.player: bye.points for bye in self.byes if bye.round == round}
        return [
            rules.Bye(round, number, 0 if player in left else booked.get(number, 0))
            for player, number in self.numbers.items()
            if number not in present
        ]

    @cached_property
    def days(self) -> dict[int, date]:
        """The day on which most of each round's games were played, for the rounds that have one."""
        days = defaultdict(list)
        for board in self.tournament.boards.select_related("game").defer("game__final"):
            if board.day:
                days[board.round].append(board.day)
        return {round: min(multimode(each)) for round, each in days.items()}


def still_entered(tournament: Tournament, players: Collection[int]) -> set[int]:
    """Return those of some players who are entered, not absent, and able to play."""
    entrants = tournament.entrants.filter(player__in=players, absence="").select_related("player")
    return {each.player_id for each in able_to_play(tournament, entrants)}


def have_left(tournament: Tournament, players: Collection[int]) -> set[int]:
    """Return those of some players who have withdrawn, been removed or can no longer play.

    Someone who has only missed a game has not left.
    """
    entrants = tournament.entrants.filter(player__in=players, absence__in=("", Absence.NO_SHOW))
    able = able_to_play(tournament, entrants.select_related("player"))
    return set(players) - {each.player_id for each in able}


def able_to_play(tournament: Tournament, entrants: Collection[Entrant]) -> list[Entrant]:
    """Leave out whoever has since been suspended or shut out, or has left the group."""
    club = Club.current()
    admits_guests = club.admits_guests and not tournament.is_daily
    able = [
        entrant
        for entrant in entrants
        if entrant.player.is_active
        and not entrant.player.shut_out
        and not entrant.player.bot
        and (admits_guests or not entrant.player.guest)
    ]
    if tournament.group_id is None:
        return able
    viewers = visibility.viewers([entrant.player_id for entrant in able], club)
    return [each for each in able if viewers[each.player_id].sees_group(tournament.group_id)]
