"""Entries, byes, withdrawals, results and corrections, in any order."""

from collections import Counter
from contextlib import suppress

from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from chessdada.live.process.heartbeat import Moment
from chessdada.players.groups.authority import CONSOLE
from chessdada.players.models import Player
from chessdada.refusal import Refusal
from lobby.models import Room
from lobby.tournaments import entries, results, rounds, running, systems, terms
from lobby.tournaments.models import Bye, Tournament
from ratings import audit

PLAYERS, ROUNDS = 7, 6
SCORES = {
    "1-0": (1, 0),
    "0-1": (0, 1),
    "1/2-1/2": (0.5, 0.5),
    "+-": (1, 0),
    "-+": (0, 1),
    "--": (0, 0),
}
someone, outcomes = st.integers(0, PLAYERS - 1), st.sampled_from(list(SCORES))


class Swiss(RuleBasedStateMachine):
    @initialize(first=st.integers(3, PLAYERS))
    def open(self, first):
        self.savepoint = transaction.savepoint()
        Room.objects.get_or_create(slug="main")
        self.players = [Player.objects.create_user(f"player{n}") for n in range(PLAYERS)]
        asked = terms.Terms(
            name="Open",
            system="swiss",
            play="board",
            rated=True,
            rounds=ROUNDS,
            first_color="white",
        )
        self.id, self.rounds_with_rematches = terms.create(asked, CONSOLE).id, set()
        entries.enter(self.id, self.players[:first], CONSOLE)
        running.start(self.id, Moment(0, 0))

    def teardown(self):
        if hasattr(self, "savepoint"):
            transaction.savepoint_rollback(self.savepoint)

    @property
    def now(self):
        return Tournament.objects.get(id=self.id)

    @rule(who=someone, enters=st.booleans())
    def enter_or_withdraw(self, who, enters):
        if enters:
            entries.enter(self.id, [self.players[who]], CONSOLE)
        else:
            entries.withdraw(self.id, self.players[who], CONSOLE)

    @rule(who=someone, ahead=st.integers(-1, 2), points=st.sampled_from([0, 0.5, 1, None]))
    def give_a_bye(self, who, ahead, points):
        with suppress(Refusal):
            entries.sit_out(self.id, self.now.round + ahead, self.players[who], points, CONSOLE)

    @rule(typed=st.lists(outcomes, min_size=3, max_size=3), allow=st.booleans())
    def finish_a_round_and_pair_the_next(self, typed, allow):
        for board, result in zip(self.now.boards.open(), typed, strict=False):
            results.type_result(self.id, board.round, board.number, result, self.players[0])
        with suppress(Refusal):
            rounds.pair(self.id, number := self.now.round + 1, allow_rematches=allow)
            self.rounds_with_rematches |= {number} if allow else set()
            self.check_no_pair_has_met(number)

    def check_no_pair_has_met(self, number):
        boards = self.now.boards.exclude(black=None)
        met = {frozenset(each.players) for each in boards.filter(result__in=list(SCORES)[:3])}
        again = [each for each in boards.filter(round=number) if frozenset(each.players) in met]
        assert again == [] or number in self.rounds_with_rematches

    @rule(place=st.integers(0, 20), result=outcomes)
    def type_or_correct(self, place, result):
        if boards := list(self.now.boards.exclude(black=None)):
            board = boards[place % len(boards)]
            results.type_result(
                self.id, board.round, board.number, result, self.players[0], "Wrong"
            )

    @invariant()
    def nobody_has_two_places_in_a_round_and_the_standings_are_the_sum(self):
        tournament, places, points = self.now, Counter(), Counter()
        for board in tournament.boards.all():
            for player, won in zip(board.players, SCORES.get(board.result, (0, 0)), strict=False):
                places[board.round, player] += 1
                points[player] += won
        for bye in Bye.objects.filter(round__lte=tournament.round).select_related("entrant"):
            places[bye.round, bye.entrant.player_id] += 1
            points[bye.entrant.player_id] += bye.points
        assert set(places.values()) <= {1}
        reading = systems.of(tournament)
        shown = [
            (reading.entrant(each.player).player_id, each.points) for each in reading.standings
        ]
        assert shown == sorted(((id, points[id]) for id, _ in shown), key=lambda each: -each[1])

    @rule()
    def each_rated_game_is_a_boards_result(self):
        assert list(audit.faults()) == []
        counted = self.now.boards.filter(game__voided=False).select_related("game")
        assert all(board.result == board.game.result for board in counted)
        assert sum(player.games for player in Player.objects.all()) == 2 * len(counted)


def test_any_order_keeps_the_boards_and_the_standings_sound(db, full):
    options = settings(
        max_examples=200 if full else 8, stateful_step_count=25, deadline=None, derandomize=True
    )
    run_state_machine_as_test(Swiss, settings=options)
