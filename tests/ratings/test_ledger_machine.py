"""Games and corrections in any order, also in the middle of games."""

from collections import Counter
from datetime import date

from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from chessdada.players.models import Player
from ratings import audit
from ratings.corrections import Adjustment, Refund, Undo, Void
from ratings.models import Entry
from tests.ratings.results import GROUNDS, finish, member, start

PLAYERS = 4
someone = st.integers(0, PLAYERS - 1)
ratings = st.sampled_from([100, 104, 130, 1200, 1450, 2400])
results = st.sampled_from(["1-0", "0-1", "1/2-1/2"])


class Ledger(RuleBasedStateMachine):
    @initialize(
        openings=st.tuples(*[st.tuples(st.none() | ratings, st.integers(17, 21))] * PLAYERS)
    )
    def found_a_club(self, openings):
        self.savepoint = transaction.savepoint()
        self.players = [member(f"player{n}", *opening) for n, opening in enumerate(openings)]
        self.live, self.ended = [], []

    def teardown(self):
        if hasattr(self, "savepoint"):
            transaction.savepoint_rollback(self.savepoint)

    @precondition(lambda self: len(self.live) < PLAYERS // 2)
    @rule(data=st.data(), result=st.none() | results | results)
    def sit_down(self, data, result):
        seated = {player for game in self.live for player in (game.white, game.black)}
        free = [player for player in self.players if player not in seated]
        game = start(*data.draw(st.permutations(free))[:2])
        if result:
            self.ended.append(finish(game, result))
        else:
            self.live.append(game)

    @precondition(lambda self: self.live)
    @rule(result=results)
    def end_a_game(self, result):
        self.ended.append(finish(self.live.pop(0), result))

    @rule(who=someone, rating=ratings)
    def adjust(self, who, rating):
        self.correct(Adjustment(self.players[who], rating))

    @precondition(lambda self: Entry.objects.filter(kind="adjustment").exists())
    @rule(place=st.integers(0, 9))
    def undo(self, place):
        adjustments = Entry.objects.filter(kind="adjustment").order_by("id")
        self.correct(Undo(adjustments[place % len(adjustments)].id))

    @precondition(lambda self: self.ended)
    @rule(data=st.data())
    def void(self, data):
        games = data.draw(st.lists(st.sampled_from(self.ended), min_size=1, max_size=3))
        self.correct(Void(*(game.id for game in games)))

    @precondition(lambda self: self.ended)
    @rule(who=someone)
    def refund(self, who):
        self.correct(Refund(self.players[who], date(2000, 1, 1)))

    def correct(self, correction):
        previewed = [(each.player_id, each.after) for each in correction.preview().entries]
        assert [(each.player_id, each.after) for each in correction.apply(GROUNDS)] == previewed
        assert correction.apply(GROUNDS) == []

    @invariant()
    def the_audit_is_clean_and_the_floor_holds(self):
        assert list(audit.faults()) == []
        assert all(100 <= player.rating <= player.peak for player in Player.objects.all())

    @invariant()
    def no_point_is_returned_twice(self):
        lost, returned = Counter(), Counter()
        for entry in Entry.objects.exclude(game=None):
            if entry.kind == "game":
                lost[entry.player_id, entry.game_id] = max(0, -entry.change)
            else:
                returned[entry.player_id, entry.game_id] += max(0, entry.change)
        assert all(points in (0, lost[key]) for key, points in returned.items())


def test_any_order_of_games_and_corrections_keeps_the_ledger_sound(db, full):
    examples = 400 if full else 20
    options = settings(
        max_examples=examples, stateful_step_count=30, deadline=None, derandomize=True
    )
    run_state_machine_as_test(Ledger, settings=options)
