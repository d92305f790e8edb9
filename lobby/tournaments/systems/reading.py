"""Reads a tournament's entrants and results, in the forms that the pure rules take."""

from collections import defaultdict
from datetime import date
from functools import cached_property
from statistics import multimode

from chessdada.players.schemas import unshown
from games.rules.terms import Color
from lobby.tournaments import play
from lobby.tournaments.models import Bye, Entrant, KeptApart, Tournament
from lobby.tournaments.rules import crosstable as rules
from lobby.tournaments.rules.crosstable import Crosstable, Pairing, Task


class Reading:
    """One tournament as it stands. Each part is read when it is first needed."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.way = tournament, play.of(tournament)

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

    def _boards(self) -> list[tuple[int, int, int | None, str, int | None]]:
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
    def duties(self) -> tuple[tuple[int, int], ...]:
        """The round and the starting number of each bye that is for club duty."""
        rows = Bye.objects.filter(entrant__tournament=self.tournament, club_duty=True)
        return tuple(
            (round, self.numbers[player])
            for round, player in rows.order_by("id").values_list("round", "entrant__player")
            if player in self.numbers
        )

    @cached_property
    def crosstable(self) -> Crosstable:
        tournament = self.tournament
        return Crosstable(
            tournament.rounds or 0,
            tournament.first_color == Color.WHITE,
            tuple(entrant.rating for entrant in self.entrants),
            tuple(Pairing(*row[:4]) for row in self._boards()),
            tuple(bye for bye in self.byes if bye.round <= tournament.round),
            bye_points=tournament.bye_points,
        )

    @cached_property
    def apart(self) -> list[tuple[int, int]]:
        """The starting numbers of those who must not meet."""
        rows = KeptApart.objects.filter(one__tournament=self.tournament).order_by("id")
        pairs = rows.values_list("one__player", "other__player")
        return [(self.numbers[one], self.numbers[other]) for one, other in pairs]

    @cached_property
    def present(self) -> list[int]:
        """The starting numbers of those who are to be paired."""
        able = self.way.able_to_play(each for each in self.entrants if not each.absence)
        return [self.numbers[entrant.player_id] for entrant in able]

    def task(self, round: int) -> Task:
        sitting_out = {bye.player for bye in self.byes if bye.round == round}
        sitting_out |= {n for n, each in enumerate(self.entrants, 1) if each.absent_from == round}
        present = tuple(number for number in self.present if number not in sitting_out)
        return Task(self.crosstable, round, present, tuple(self.apart))

    def sitting_out(self, round: int) -> list[rules.Bye]:
        """Return a bye for everyone who would be left out if a round were paired now.

        It has the points that were booked, unless its player has left the tournament.
        """
        present, left = self.task(round).present, self.way.have_left(self.numbers)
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
