"""From judged moves to a level, without an engine."""

import pytest

from chessdada.fair_play import measures
from chessdada.fair_play.analysis import MATE, Judged
from chessdada.fair_play.measures import Level, Thrown, Totals


def move(before, after, *, is_best=False, is_obvious=False, ply=17):
    return Judged(ply, "e2e4", "e2e4" if is_best else "d2d4", before, after, is_obvious)


def games(count, score, moves=20):
    return [Totals(moves, 0, 0, score * moves)] * count


def level(history):
    return measures.level_of(measures.cautious_score(history))


@pytest.mark.parametrize(
    ("after", "points"),
    [(50, 60), (-10, 60), (-11, 40), (-32, 40), (-65, 20), (-66, 0), (-MATE, 0)],
)
def test_a_move_that_is_not_the_engines_gets_points_by_what_it_loses(after, points):
    assert measures.points(move(0, after)) == points


def test_only_free_choices_in_open_positions_count():
    counted = [move(0, -300, is_best=True), move(499, 499), move(-200, -MATE)]
    passed_over = [move(0, 0, is_best=True, is_obvious=True), move(500, 0), move(-201, -201)]
    totals = measures.totals_of(counted + passed_over)
    assert (totals.moves, totals.agreed, totals.points) == (3, 1, 160)
    assert totals.lost == pytest.approx(32.4, abs=0.1)
    assert measures.totals_of(passed_over).score is None


def test_a_level_needs_enough_games_and_moves_and_allows_for_luck():
    assert level([]) is level(games(3, 100)) is level(games(4, 100, moves=7)) is Level.TOO_FEW
    assert level(games(5, 69)) is Level.ORDINARY
    assert level(games(15, 69)) is level(games(5, 79)) is Level.UNUSUAL
    assert level(games(15, 79)) is level(games(5, 81)) is Level.VERY_UNUSUAL


def test_a_long_honest_past_does_not_hide_five_engine_games():
    assert level(games(5, 86) + games(200, 55)) is Level.VERY_UNUSUAL
    assert level(games(200, 55) + games(5, 86)) is Level.ORDINARY


@pytest.mark.parametrize(
    ("losers", "winners_last", "thrown"),
    [
        ([move(20, 10)], None, Thrown.GIVEN_UP),
        ([move(20, 10)], move(-10, 100, ply=18), Thrown.GIVEN_UP),
        ([move(20, -600)], None, Thrown.GIVEN_AWAY),
        ([move(20, -600), move(-600, -650, ply=19)], move(650, 650, ply=20), Thrown.GIVEN_AWAY),
        ([move(20, -600), *[move(-600, -600, ply=19)] * 2], None, None),
        ([move(-250, -900)], move(900, 900, ply=18), None),
    ],
)
def test_a_loss_is_thrown_if_it_was_not_lost_until_the_very_end(losers, winners_last, thrown):
    assert measures.thrown(losers, winners_last or losers[-1]) is thrown
