from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from chessdada.files.scores import DRAW, LOSS, WIN
from ratings.calculators import fide, game, initial, methods, site, tournament, uschess
from ratings.calculators.terms import HIGHEST, LOWEST, Played
from ratings.models import Entry
from tests.ratings.results import member, play

seeded = settings(
    max_examples=100,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
ratings = st.integers(1300, 2200) | st.integers(LOWEST, HIGHEST)
games = st.lists(
    st.builds(Played, ratings, st.sampled_from([WIN, DRAW, LOSS])), min_size=1, max_size=9
)
factors = st.builds(fide.Factor, st.integers(1, 40))
each_method = st.sampled_from(["formula", "fide"])
prior_games = st.integers(0, 12) | st.integers(0, 200)


def with_first_score(games):
    return [[replace(games[0], score=score), *games[1:]] for score in (LOSS, DRAW, WIN)]


@seeded
@given(ratings, games, factors, each_method, prior_games)
def test_a_better_score_never_gives_a_lower_rating(rating, games, factor, method, prior):
    calculators = [
        lambda games: game.rate(rating, games[0], factor, method).rows[0].new_rating,
        lambda games: tournament.rate(rating, games, factor, method).new_rating,
        lambda games: tournament.rate(rating, games, factor, method).performance,
        # By FIDE's table a batch can cross 2650, where a higher rating loses the cap's help.
        lambda games: tournament.rate(rating, games, factor, "formula", True).new_rating,
        lambda games: uschess.rate(rating, prior, games).new_rating,
        lambda games: (
            initial.rate(Fraction(rating), len(games), sum(each.score for each in games)).rating
        ),
    ]
    for calculator in calculators:
        lost, drew, won = map(calculator, with_first_score(games))
        assert lost <= drew <= won
    won, drew, lost = site.working(rating, prior, games[0].opponent).outcomes
    assert lost.new_rating <= drew.new_rating <= won.new_rating


@seeded
@given(ratings, ratings)
def test_expected_scores_sum_to_one_unless_only_one_side_is_capped(one, other):
    def both(method):
        return methods.expected(one, other, method) + methods.expected(other, one, method)

    assert both("formula") == 1
    if abs(one - other) <= 400 or (one >= 2650) == (other >= 2650):
        assert both("fide") == 1


@seeded
@given(ratings, games, factors, each_method, prior_games, st.data())
def test_the_order_of_a_tournament_does_not_matter(rating, games, factor, method, prior, data):
    shuffled = data.draw(st.permutations(games))
    one, other = (tournament.rate(rating, each, factor, method) for each in (games, shuffled))
    assert replace(one, rows=[]) == replace(other, rows=[])
    assert uschess.rate(rating, prior, games) == uschess.rate(rating, prior, shuffled)


@seeded
@given(st.integers(LOWEST, 2700), st.integers(0, 8), games)
def test_the_special_formula_solves_its_equation_and_a_win_costs_nothing(rating, prior, games):
    def p(at, other):
        return min(1, max(0, 0.5 + (at - other) / 800))

    rated = uschess.rate(rating, prior, games)
    new, weight = rated.new_rating, rated.effective_games
    if 100 < new < 2700:
        expected = weight * p(new, rating) + sum(p(new, each.opponent) for each in games)
        assert expected == pytest.approx(rated.score + weight / 2)
    assert uschess.rate(rating, prior, [replace(games[0], score=WIN)]).new_rating >= rating


def test_the_stake_is_what_a_game_then_writes_to_the_ledger(db, client):
    names = (f"player{number}" for number in range(1000))
    results = {"win": "1-0", "draw": "1/2-1/2", "loss": "0-1"}

    @settings(seeded, max_examples=30)
    @given(
        st.integers(100, 130) | ratings, st.integers(0, 40), ratings, st.sampled_from([*results])
    )
    def check(rating, games, opponent, outcome):
        asked = {"rating": rating, "games": games, "opponent": opponent}
        staked = client.post("/api/v1/calculators/chessdada", asked, "application/json").json()
        player = member(next(names), rating, games)
        played = play(player, member(next(names), opponent), results[outcome])
        entry = Entry.objects.get(game=played, player=player)
        assert (entry.change, entry.k) == (staked[outcome], staked["k"])
        assert entry.expected == staked["expected"]
        shown = site.working(**asked).outcomes[[*results].index(outcome)]
        assert (shown.change, shown.new_rating) == (entry.change, entry.after)

    check()
