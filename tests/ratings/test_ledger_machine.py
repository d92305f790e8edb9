"""Live, daily and recorded games and corrections in any order, also in the middle of games."""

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
from chessdada.web import previews
from games.models import Game
from games.recording import PlayedGame
from ratings import audit, recorded
from ratings.corrections import Adjustment, Refund, Undo, Void
from ratings.models import Entry
from ratings.recorded import Batch, ResultCorrection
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
        self.live, self.daily, self.ended = [], [], []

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

    @rule(data=st.data(), count=st.integers(1, 3))
    def start_daily_games(self, data, count):
        for _ in range(count):
            self.daily.append(start(*data.draw(st.permutations(self.players))[:2], days=3))

    @precondition(lambda self: self.daily)
    @rule(place=st.integers(0, 9), result=results)
    def end_a_daily_game(self, place, result):
        self.ended.append(finish(self.daily.pop(place % len(self.daily)), result))

    @rule(
        data=st.data(),
        games=st.lists(st.tuples(results, st.integers(1, 2)), min_size=1, max_size=3),
    )
    def record(self, data, games):
        pairs = [data.draw(st.permutations(self.players))[:2] for _ in games]
        batch = Batch(
            PlayedGame(white.id, black.id, result, date(2025, 3, day))
            for (white, black), (result, day) in zip(pairs, games, strict=True)
        )
        previewed = batch.preview()
        (outcome,) = batch.apply(by=None)
        assert recorded.shown(outcome.entries) == recorded.shown(previewed.entries)
        assert batch.preview().added == []
        self.ended += [game for _, game in outcome.added]

    @precondition(lambda self: Game.objects.filter(kind="recorded", voided=False).exists())
    @rule(place=st.integers(0, 9), result=st.none() | results)
    def correct_a_result(self, place, result):
        games = Game.objects.filter(kind="recorded", voided=False).order_by("started_at")
        game = games[place % len(games)]
        correction = ResultCorrection(game, None if result == game.result else result)
        previewed = previews.fingerprint(recorded.shown(correction.preview()))
        assert correction.apply(GROUNDS, None, previewed)
        assert correction.apply(GROUNDS, None) == []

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
    examples = 400 if full else 10
    options = settings(
        max_examples=examples, stateful_step_count=30, deadline=None, derandomize=True
    )
    run_state_machine_as_test(Ledger, settings=options)
