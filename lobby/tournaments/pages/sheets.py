"""Lays out a tournament's pairings, standings and crosstable for one viewer."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.db.models import Sum

from chessdada.players.names.shown_names import ShownNames
from chessdada.words import gettext, pgettext
from games.rules.terms import Color
from lobby.tournaments.models import Board, Boards, Entrant
from lobby.tournaments.rules.crosstable import Standing, Working
from lobby.tournaments.rules.tiebreaks import MEANINGS, Tiebreak
from lobby.tournaments.systems.base import System
from ratings.models import Entry

RESULT_SIGNS = {"1-0": "1–0", "1/2-1/2": "½–½", "0-1": "0–1", "+-": "+ −", "-+": "− +", "--": "− −"}


@dataclass
class Person:
    """An entrant, under the name that the viewer may see."""

    number: int
    entrant: Entrant
    name: str
    standing: Standing
    is_viewer: bool
    is_left_out: bool  # of the standings
    change: int | None = None  # of their rating, once the tournament has finished
    cells: list[list["Cell"]] = field(default_factory=list)  # their row of the crosstable

    @property
    def handle(self) -> str:
        return self.entrant.player.username

    @property
    def profile(self) -> str:
        return self.entrant.player.get_absolute_url()


class Cell(NamedTuple):
    text: str
    game: str | None = None
    about: str = ""
    counts: bool = True


class Row(NamedTuple):
    """A board of the pairings."""

    board: Board
    white: Person
    black: Person | None


class Side(NamedTuple):
    """A board as one of its two players sees it."""

    board: Board
    player: Person
    opponent: Person
    color: Color
    sign: str  # their part of the result, or a dot while there is none


class Sheets:
    def __init__(self, system: System, names: ShownNames) -> None:
        self.system, self.tournament, self._names = system, system.tournament, names

    @cached_property
    def people(self) -> dict[int, Person]:
        """Every entrant by their player's id, in the order of the standings."""
        people, names = {}, self._names
        for standing in self.system.standings_of_all:
            player = (entrant := self.system.entrant(standing.player)).player
            number, is_viewer = standing.player, player.id == names.viewer.player
            people[player.id] = Person(
                number,
                entrant,
                names.of(player),
                standing,
                is_viewer,
                number in self.system.left_out,
            )
        if self.tournament.is_finished and self.tournament.rated:
            entries = Entry.objects.filter(game__board__tournament=self.tournament)
            for id, change in entries.values_list("player").annotate(Sum("change")):
                people[id].change = change
        return people

    @property
    def ranked(self) -> list[Person]:
        return [person for person in self.people.values() if not person.is_left_out]

    @property
    def left_out(self) -> list[Person]:
        return [person for person in self.people.values() if person.is_left_out]

    @cached_property
    def by_number(self) -> list[Person]:
        return sorted(self.people.values(), key=lambda person: person.number)

    @cached_property
    def podium(self) -> list[tuple[Person, bool]]:
        """Those who share the first three places, if they scored. A large tie is cut short.

        With each comes whether only a tie-break gives them a place of their own.
        """
        last_places = {each.points: each.rank for each in self.system.standings}
        placed = [each for each in self.ranked if each.standing.rank <= 3 and each.standing.points]
        sharing = Counter(each.rank for each in self.system.standings)

        def is_ahead(standing: Standing) -> bool:
            return sharing[standing.rank] == 1 and standing.rank < last_places[standing.points]

        return [(each, is_ahead(each.standing)) for each in placed[:6]]

    @property
    def tiebreaks(self) -> dict[str, Tiebreak]:
        return {code: MEANINGS[code] for code in self.tournament.tiebreaks}

    def rows(self, boards: Boards) -> list[Row]:
        people = self.people
        return [
            Row(board, people[board.white_id], people[board.black_id] if board.black_id else None)
            for board in boards.select_related("game").defer("game__final")
            if people.keys() >= set(board.players)
        ]

    def sides(self, boards: Boards) -> Iterator[Side]:
        for board, white, black in self.rows(boards):
            if black:
                signs = RESULT_SIGNS.get(board.result, "·")
                yield Side(board, white, black, Color.WHITE, signs[0])
                yield Side(board, black, white, Color.BLACK, signs[-1])

    def sitting_out(self, round: int, rows: list[Row]) -> list[tuple[Person, float | None]]:
        """Return those who have no board in a round, each with the points of any bye."""
        seated = {person.number for row in rows for person in row[1:] if person}
        byes = {bye.player: bye.points for bye in self.system.byes if bye.round == round}
        return [
            (each, byes.get(each.number)) for each in self.by_number if each.number not in seated
        ]

    def working(self, person: Person, code: str) -> list[tuple[Working, Person | None]]:
        """Return a tie-break's steps, each with that round's opponent.

        A direct encounter's steps are the results among those who are level.
        """
        boards = self.tournament.boards.of(person.entrant.player_id)
        games = [side for side in self.sides(boards) if side.player is person]
        if code == "DE":
            return [
                (Working(board.round, sign, is_cut=False), rival)
                for board, _, rival, _, sign in games
                if board.result
                and not rival.is_left_out
                and rival.standing.points == person.standing.points
            ]
        opponents = {game.board.round: game.opponent for game in games}
        steps = person.standing.workings.get(code, [])
        return [(step, opponents.get(step.round)) for step in steps]

    def fill_crosstable(self) -> None:
        """Give each person a cell for each of the system's columns."""
        places = {person.number: place for place, person in enumerate(self.people.values(), 1)}
        found: dict[tuple[int, int], list[Cell]] = defaultdict(list)
        for board, me, rival, color, sign in self.sides(self.tournament.boards.all()):
            about = gettext(
                "Round %(round)s, Black against %(name)s", round=board.round, name=rival.name
            )
            letter = pgettext("Black, in a crosstable", "b")
            if color == "white":
                about = gettext(
                    "Round %(round)s, White against %(name)s", round=board.round, name=rival.name
                )
                letter = pgettext("White, in a crosstable", "w")
            counts = not (me.is_left_out or rival.is_left_out)
            place = places[rival.number]
            column, text = self.system.crosstable_cell(board.round, place, letter, sign)
            found[me.number, column].append(Cell(text, board.game_id, about, counts))
        for round, white, black, _ in self.system.crosstable.pairings:
            if black is None:
                found[white, round].append(Cell(self.system.bye_sign, about=gettext("The bye")))
        for round, player, points in self.system.crosstable.byes:
            sign = self.system.sitting_out_sign(round, player, points)
            found[player, round].append(Cell(sign, about=gettext("Sat out")))
        for person in self.people.values():
            person.cells = [found[person.number, each] for each in self.system.crosstable_columns()]
