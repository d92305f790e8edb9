import sys

import pytest

from chessdada.refusal import Refusal
from lobby.tournaments import pairer
from lobby.tournaments.rules import arena, fide, rematches
from lobby.tournaments.rules.arena import Game, Waiter
from lobby.tournaments.rules.crosstable import Bye, Crosstable, Pairing, Task

RATINGS = (1900, 1800, 1700, 1600)


def swiss(*pairings, ratings=RATINGS, byes=()):
    return Crosstable(5, True, ratings, tuple(Pairing(*each) for each in pairings), byes)


def test_a_large_field_is_paired_the_same_by_another_process():
    crosstable = swiss(ratings=tuple(range(2000, 1959, -1)))
    task = Task(crosstable, 1, tuple(crosstable.players), apart=((1, 21),))
    assert len(task.present) > pairer.MAX_PAIRED_HERE
    assert (pairs := pairer.pair(task)) == fide.dutch(task)
    assert (pairs[0], pairs[-1]) == ((1, 22), (41, None))


@pytest.mark.parametrize(
    ("seconds", "pairing", "cause"), [(0.001, fide.dutch, "took over"), (60, sys.exit, "Try again")]
)
def test_a_pairing_that_does_not_finish_says_why(monkeypatch, seconds, pairing, cause):
    crosstable = swiss(ratings=tuple(range(2000, 1959, -1)))
    monkeypatch.setattr(pairer, "MAX_SECONDS", seconds)
    monkeypatch.setattr(fide, "dutch", pairing)
    with pytest.raises(Refusal, match=cause):
        pairer.pair(Task(crosstable, 1, tuple(crosstable.players)))


def test_a_dead_end_has_the_fewest_rematches_with_colours_changed():
    played = [(1, 1, 3, "1-0"), (1, 4, 2, "0-1"), (2, 2, 1, "0-1"), (2, 3, 4, "1-0")]
    task = Task(swiss(*played, (3, 1, 4, "1-0"), (3, 2, 3, "--")), 4, (1, 2, 3, 4))
    assert fide.dutch(task) is None
    assert rematches.pair(task) == [(4, 1), (2, 3)]
    assert rematches.pair(Task(task.crosstable, 4, (1, 2), apart=((1, 2),))) is None


def test_those_who_stay_level_share_a_place_and_a_bye_counts_at_once():
    crosstable = swiss((1, 1, 3, "1-0"), (1, 4, 2, "0-1"), (2, 2, 1, ""), byes=(Bye(2, 4, 0.5),))
    found = [(each.rank, each.player, each.points) for each in fide.standings(crosstable, ("WIN",))]
    assert found == [(1, 1, 1), (1, 2, 1), (3, 4, 0.5), (4, 3, 0)]


def test_a_double_round_robin_meets_each_pair_with_each_colour():
    rounds = fide.berger(5, double=True)
    assert len(rounds) == 10
    assert sorted(pair for pairs in rounds for pair in pairs) == [
        (white, black) for white in range(1, 6) for black in range(1, 6) if white != black
    ]


def test_nobody_in_a_double_round_robin_has_one_colour_three_times_running():
    for players in (6, 8, 10, 30):
        rounds = fide.berger(players, double=True)
        for player in range(1, players + 1):
            colors = "".join("w" if player in dict(pairs) else "b" for pairs in rounds)
            assert "www" not in colors
            assert "bbb" not in colors


def test_an_arena_doubles_a_streak_and_gives_nothing_for_a_short_draw():
    results = [("1-0", 30)] * 3 + [("1/2-1/2", 20), ("1-0", 30), ("1/2-1/2", 19), ("", None)]
    scored = arena.sheets({1: 1500, 2: 1300, 3: 1400}, [Game(1, 2, *each) for each in results])
    assert (scored[1].points, scored[2].points) == ([2, 2, 4, 2, 2, 0], [0, 0, 0, 1, 0, 0])
    assert [(each.player, each.points, each.tiebreaks) for each in arena.standings(scored)] == [
        (1, 12, {"PERF": 1567}),
        (2, 1, {"PERF": 1233}),
        (3, 0, {"PERF": 0}),
    ]


def pairs(*waiters, playing=False):
    return sorted(
        map(sorted, arena.pairs([Waiter(*each) for each in waiters], others_are_playing=playing))
    )


def test_an_arena_pairs_neighbours_and_leaves_out_the_last_to_come():
    assert pairs((1, 5000), (2, 5000)) == []
    assert pairs((1, 6000), (2, 3000), (3, 6000), (4, 6000), (5, 6000)) == [[1, 3], [4, 5]]
    assert pairs((1, 6000, None, {2}), (2, 6000)) == []


def test_an_arena_repeats_a_pair_only_if_nobody_else_comes():
    assert pairs((1, 6000), (2, 6000), (3, 6000, 4), (4, 6000, 3)) == [[1, 3], [2, 4]]
    assert pairs((1, 6000, 2), (2, 6000, 1), (3, 3000)) == [[2, 3]]
    assert pairs((1, 14_000, 2), (2, 14_000, 1), playing=True) == []
    assert pairs((1, 15_000, 2), (2, 15_000, 1), playing=True) == [[1, 2]]
    assert pairs((1, 6000, 2), (2, 6000, 1)) == [[1, 2]]


def test_an_arena_keeps_colours_even():
    games = [Game(1, 3, "1-0"), Game(4, 2, "1-0")]
    assert arena.with_colors([(1, 2), (4, 3)], games) == [(2, 1), (3, 4)]
