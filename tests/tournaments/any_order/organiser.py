"""An organiser who acts at random, and often changes their mind. Any action may be refused."""

from django.utils import timezone

from chessdada.ops.demo.past import SimulatedClock
from chessdada.players.groups.authority import CONSOLE
from chessdada.players.models import Player
from games import log, rules
from games.rules.events import Ended
from lobby.models import Presence, Room
from lobby.tournaments import attendance, entries, results, rounds, running, systems, terms
from lobby.tournaments.models import Tournament
from tests.tournaments.any_order.recount import PLAYED, SCORES

PLAYERS = 9
OUTCOMES = [*PLAYED, *PLAYED, *SCORES]


class NoBoard(Exception):
    """There is no board that an action could be done to."""


class Organiser:
    def __init__(self, random, **asked):
        self.random, self.clock = random, SimulatedClock(timezone.now())
        self.typed = {}  # the last result that each board was given, by the board's id
        Room.objects.get_or_create(slug="main")
        self.players = [Player.objects.create_user(f"player{n}") for n in range(PLAYERS)]
        self.person = Player.objects.create_superuser("arbiter")
        for player in self.players:
            Presence.objects.create(connection=player, lease=self.clock.beat.lease, player=player)
        asked = {"name": "Open", "play": "board", "rated": True, **asked}
        self.id = terms.create(terms.Terms(**asked), CONSOLE).id
        entries.enter(self.id, self._some(random.randint(4, 7)), CONSOLE)
        running.start(self.id, self.clock.moment)

    @property
    def tournament(self):
        return Tournament.objects.get(id=self.id)

    @property
    def _round(self):
        return self.tournament.round

    @property
    def _shown(self):
        return systems.of(self.tournament).fingerprint()

    def _one(self):
        return self.random.choice(self.players)

    def _some(self, count):
        return self.random.sample(self.players, count)

    def _type(self, board, result):
        results.type_result(self.id, board.round, board.number, result, self.person, "Misread")
        self.typed[board.id] = result

    def _any_of(self, boards):
        if not boards:
            raise NoBoard
        return self.random.choice(list(boards))

    def enter(self):
        entries.enter(self.id, self._some(2), CONSOLE)

    def withdraw(self):
        entries.withdraw(self.id, self._one(), CONSOLE, for_good=self.random.random() < 0.3)

    def delete_entry(self):
        by_mistake = Player.objects.create_user(f"stranger{Player.objects.count()}")
        entries.enter(self.id, [by_mistake], CONSOLE)
        entries.delete_entry(self.id, self.random.choice([by_mistake, by_mistake, self._one()]))

    def give_a_bye(self):
        system, round = systems.of(self.tournament), self._round + self.random.randint(-1, 2)
        points = self.random.choice([*system.sitting_out_points, None])
        duty = system.has_club_duty and points is not None and self.random.random() < 0.5
        entries.sit_out(self.id, round, self._one(), points, CONSOLE, duty=duty)

    def keep_apart(self):
        entries.keep_apart(self.id, *self._some(2), apart=self.random.random() < 0.5)

    def type_the_open_results(self):
        boards = self.tournament.boards.open().filter(game=None)
        for board in boards.filter(round=self._any_of(boards).round):
            self._type(board, self.random.choice(OUTCOMES))

    def change_a_result(self):
        board = self._any_of(self.tournament.boards.exclude(black=None))
        self._type(board, self.random.choice([*OUTCOMES, ""]))

    def pair(self):
        allowed = self.random.random() < 0.5
        rounds.pair(self.id, self._round + 1, allow_rematches=allowed)
        if self.tournament.system == "swiss" and not allowed:
            boards = self.tournament.boards.exclude(black=None)
            met = {frozenset(each.players) for each in boards.filter(result__in=PLAYED)}
            assert not met & {frozenset(each.players) for each in boards.filter(round=self._round)}

    def pair_who_is_here(self):
        attendance.mark(self.id, self._round + 1, self._some(self.random.randint(2, 8)), CONSOLE)
        self.pair()

    def seat_latecomers(self):
        attendance.seat_latecomers(self.id, self._round, self._some(2), CONSOLE)

    def give_the_bye_a_game(self):
        board = self._any_of(self.tournament.boards.filter(black=None, round=self._round))
        rounds.give_the_bye_a_game(
            self.id, board.round, board.number, self._one(), results.UNCHECKED
        )

    def swap(self):
        rounds.swap(self.id, self._round, *self._some(2), self._shown)

    def take_back(self):
        rounds.take_back(self.id, self._round, self._shown)

    def set_rounds(self):
        rounds.set_rounds(self.id, self._round + self.random.randint(0, 6))

    def confirm(self):
        results.confirm(self.id, self.person)

    def start_a_game(self):
        running.start_games(self.id, [tuple(each.id for each in self._some(2))], self.clock.moment)

    def end_a_game(self):
        game = self._any_of(self.tournament.boards.in_progress()).game_id
        result = self.random.choice([*PLAYED, "1-0", None])
        ended = Ended(self.clock.now(), result, "agreement" if result else "aborted")
        self.clock.finish_game(game, [rules.Step(ended, rules.apply(log.state_of(game), ended))])

    def finish(self):
        while self.tournament.boards.in_progress().exists():
            self.end_a_game()
        running.finish(self.id, self.clock.moment, self.person.id)
