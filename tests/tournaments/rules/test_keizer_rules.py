"""Keizer's arithmetic and pairing, against worked examples and against brute force."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from lobby.tournaments.rules import fractions, keizer_pairing, keizer_scores, matching
from lobby.tournaments.rules.crosstable import PLAYED, POINTS, Crosstable, Pairing, Task
from lobby.tournaments.rules.keizer_scores import Scoring

DRAW = "1/2-1/2"


def season(players, *rounds, **more):
    pairings = [Pairing(n, *board) for n, boards in enumerate(rounds, 1) for board in boards]
    return Crosstable(len(rounds), False, (1200,) * players, tuple(pairings), **more)


def scores(crosstable, **terms):
    return keizer_scores.table(crosstable, Scoring(**terms), crosstable.rounds).scores[1:]


def test_the_worked_example_of_caissa_amsterdam():
    """The figures are from caissa-amsterdam.nl/het-keizer-systeem."""
    first = [(1, 2, "1-0"), (3, 4, DRAW), (5, 6, "0-1"), (7, 8, DRAW), (9, 10, "0-1")]
    assert scores(season(10, first), top_value=50) == [99, 49, 71.5, 71, 46, 91, 65.5, 65, 42, 83]


def test_the_table_of_schaakclub_haren_on_16_september_2016():
    """The figures are from schaakclubharen.nl, whose table uses the values of the new places.

    We use those of the places before the round, so the players start here in the published order.
    """
    first = [
        *((1, 10, "1-0"), (11, 2, "0-1"), (3, 12, "1-0"), (9, 8, DRAW)),
        *((13, 4, "0-1"), (5, 14, "1-0"), (6, 15, "1-0"), (16, 7, "0-1")),
    ]
    published = [151, 149, 147, 145, 143, 141, 139, 109, 108.5, 71, 70, 69, 68, 67, 66, 65]
    assert scores(season(16, first), top_value=80) == published


def test_an_earlier_win_is_counted_again_at_the_opponents_new_value():
    first, second = [(1, 2, "1-0"), (3, 4, "0-1")], [(1, 4, DRAW), (2, 3, "0-1")]
    # The values go from 6, 5, 4 and 3 to 6, 4, 3 and 5.
    assert scores(season(4, first)) == [11, 5, 4, 7]
    assert scores(season(4, first, second)) == [6 + 4 + 2.5, 4, 3 + 4, 5 + 3 + 3]


def test_rounds_without_a_game_earn_their_shares():
    played = season(7, [(1, 2, "+-"), (3, 4, "--"), (5, None, "1-0")], duties=((1, 6),))
    shares = [Fraction(5, 3), 1, 1, 1, Fraction(5, 3), Fraction(5, 3), Fraction(4, 3)]
    assert scores(played) == [share * (11 - place) for place, share in enumerate(shares)]


def test_only_the_first_absences_earn_anything_and_club_duty_is_not_one():
    played = season(3, *[[(1, 2, "--")]] * 4, duties=((1, 3),))
    terms = {"top_value": 1, "duty_share": Fraction(0)}  # No place is worth under 1.
    assert scores(played, absence_limit=2, **terms) == [1, 1, Fraction(5, 3)]
    assert scores(played, absence_limit=0, **terms) == [1, 1, 1]


def test_equal_scores_keep_their_earlier_order():
    played = season(2, [(1, 2, "0-1")], [(1, 2, "1-0")])
    table = keizer_scores.table(played, Scoring(), 2)
    assert (table.order, table.scores[1:]) == ([2, 1], [5, 5])


def every_pairing(players):
    """Yield all the ways to pair the players, with those that are nearest from the top first."""
    if not players:
        yield []
    for second in players[1:]:
        rest = [each for each in players[1:] if each != second]
        yield from ([(players[0], second), *more] for more in every_pairing(rest))


def first_without(players, barred):
    allowed = (way for way in every_pairing(players) if not barred & set(map(frozenset, way)))
    return next(allowed, None)


def test_pairing_from_the_top_agrees_with_brute_force_on_random_bars():
    rng, outcomes = Random(1), Counter()
    for _ in range(600):
        players, share = rng.sample(range(1, 20), rng.choice((4, 6, 8, 10))), rng.uniform(0.3, 0.8)
        bars = {frozenset(two) for two in combinations(players, 2) if rng.random() < share}
        barred = {a: {b for b in players if frozenset((a, b)) in bars} for a in players}
        found = matching.from_the_top(players, barred)
        assert found == first_without(players, bars)
        outcomes[found is None] += 1
    assert min(outcomes[True], outcomes[False]) > 100


def by_brute_force(task, order, rematch_after):
    earlier, players = task.crosstable.pairings, [each for each in order if each in task.present]
    games = [each for each in earlier if each.black and each.result in PLAYED]
    byes = [w for _, w, b, result in earlier if not b or result == "+-"]
    byes += [b for _, _, b, result in earlier if result == "-+"]
    last = [(min(players[::-1], key=byes.count), None)] if len(players) % 2 else []
    players = [each for each in players if (each, None) not in last]
    for rounds in range(rematch_after, -1, -1):
        met = {frozenset(game[1:3]) for game in games if game.round >= task.round - rounds}
        if found := first_without(players, met):
            whites = [game.white for game in games]
            return [tuple(sorted((low, high), key=whites.count)) for high, low in found] + last
    raise AssertionError("Any field can be paired once rematches are allowed.")


@pytest.mark.parametrize("seed", range(3))
def test_random_seasons_are_paired_as_brute_force_would_and_scored_as_their_workings_say(seed):
    rng = Random(seed)
    for _ in range(15):
        played, rematch_after = season(rng.randint(2, 9)), rng.randint(0, 7)
        scoring = Scoring(absence_limit=rng.choice((None, 1)), bye_share=Fraction(3, 4))
        for round in range(1, 13):
            present = rng.sample(played.players, rng.randint(2, len(played.players)))
            task = Task(played, round, tuple(present))
            order = keizer_scores.table(played, scoring, round - 1).order
            pairs = keizer_pairing.pair(task, order, rematch_after)
            assert pairs == by_brute_force(task, order, rematch_after)
            results = [rng.choice([*PLAYED, *POINTS]) if black else "1-0" for _, black in pairs]
            new = (Pairing(round, *two, result) for two, result in zip(pairs, results, strict=True))
            played = replace(played, pairings=(*played.pairings, *new))
        table = keizer_scores.table(played, scoring, 12)
        for player in played.players:
            earned = sum(step.points for step in keizer_scores.steps(played, scoring, 12, player))
            assert table.scores[player] == table.values[player] + earned


def test_the_bye_moves_up_only_to_keep_two_players_apart():
    task = Task(season(3), 1, (1, 2, 3), apart=((1, 2),))
    assert keizer_pairing.pair(task, [1, 2, 3], 4) == [(3, 1), (2, None)]
    assert keizer_pairing.pair(replace(task, present=(1, 2)), [1, 2, 3], 4) is None


def test_points_are_written_with_their_fractions():
    points = (0, 0.5, 10, 71.5, 125 / 3, 12_345 + 5 / 6, 7.4, 1 / 12)
    assert " ".join(map(fractions.written, points)) == "0 ½ 10 71½ 41⅔ 12345⅚ 7.4 0.08"


def test_a_share_is_read_as_people_write_it():
    assert {fractions.share(each) for each in ("1/3", " 1 / 3", "⅓", 0.333, 1 / 3)} == {
        Fraction(1, 3)
    }
    assert [fractions.share(each) for each in ("0,5", 0, 1.0)] == [0.5, 0, 1]
    assert {fractions.share(each) for each in ("1/0", "x", 1.5, -0.5, "1e9", float("nan"))} == {
        None
    }
