import csv
from fractions import Fraction
from itertools import groupby

import pytest

from chessdada.refusal import Refusal
from ratings.calculators import curve, fide, game, initial, scores, tournament, uschess
from ratings.calculators.fide import Factor
from ratings.calculators.terms import rounded
from tests.calculators.questions import played
from tests.harness.data import DATA, needs_data


def win(rating, opponent, method, k=None):
    return game.rate(rating, *played((opponent, 1)), k and Factor(k), method)


def test_one_game_shows_each_k_side_by_side():
    formula, table = win(1400, 1450, "formula"), win(1400, 1450, "fide")
    assert round(formula.expected, 2) == table.expected == 0.43
    assert [(row.k, round(row.change, 1), row.new_rating) for row in formula.rows] == [
        (40, 22.9, 1423),
        (20, 11.4, 1411),
        (10, 5.7, 1406),
    ]
    assert [row.change for row in table.rows] == [22.8, 11.4, 5.7]


@pytest.mark.parametrize(
    ("rating", "opponent", "k", "method", "change", "new_rating"),
    [
        (1500, 1580, 20, "formula", pytest.approx(12.26, abs=0.005), 1512),
        (1500, 1580, 20, "fide", 12.2, 1512),
        (1500, 1900, 40, "formula", pytest.approx(36.36, abs=0.005), 1536),
        (1500, 1900, 40, "fide", 36.8, 1537),
        (2700, 2200, 10, "fide", 0.4, 2700),
        (2600, 2100, 10, "fide", 0.8, 2601),
        (2650, 2150, 10, "fide", 0.4, 2650),
        (2649, 2149, 10, "fide", 0.8, 2650),
        (2200, 2700, 10, "fide", 9.2, 2209),
    ],
)
def test_a_win(rating, opponent, k, method, change, new_rating):
    (row,) = win(rating, opponent, method, k).rows
    assert (row.change, row.new_rating) == (change, new_rating)


def test_each_step_of_the_table_comes_after_its_gap():
    hundredths = {0: 50, 3: 50, 4: 51, 391: 91, 392: 92, 735: 99, 736: 100}
    assert {gap: 100 * fide.expected(2800, 2800 - gap) for gap in hundredths} == hundredths


def test_the_two_tables_agree_with_each_other():
    for p in (Fraction(hundredths, 100) for hundredths in range(101)):
        assert fide.expected(2800, 2800 - fide.dp(p)) == p


def test_a_top_player_gains_nothing_from_far_weaker_ones():
    rated = tournament.rate(2800, played((1800, 1)) * 11, Factor(10))
    assert (rated.change, rated.new_rating) == (0, 2800)
    assert "in full" in rated.notes[0]


def test_halves_are_rounded_away_from_zero_before_they_are_added():
    down = tournament.rate(2813, played((2620, 0.5)), Factor(10))
    up = tournament.rate(2620, played((2813, 0.5)), Factor(10))
    assert [(each.change, each.new_rating) for each in (down, up)] == [(-2.5, 2810), (2.5, 2623)]


def test_opposite_gaps_cancel_exactly_by_the_formula_too():
    for gap in range(1, 200):
        games = played((1500 + gap, 1), (1500 - gap, 0.5))
        assert tournament.rate(1500, games, Factor(25), "formula").new_rating == 1513


def test_only_a_fide_period_limits_k():
    def k(games, **options):
        return tournament.rate(2000, played((2000, 1)) * games, Factor(20), **options).k

    assert (k(35), k(36), k(39), k(700)) == (20, 19, 17, 1)
    assert k(39, method="formula") == k(39, sequential=True) == 20


def test_performance_is_the_average_plus_dp():
    rated = tournament.rate(1800, played((1750, 1)) * 6 + played((1900, 0)) * 3, Factor(20))
    assert (rated.p, rated.dp, rated.performance) == (0.67, 125, 1925)
    assert [fide.dp(fide.share(Fraction(score), 8)) for score in (0, 1, 7)] == [-800, -322, 336]


def test_a_batch_starts_each_game_from_the_last_rounded_result():
    games = played((1500, 1)) * 3
    batch = tournament.rate(1500, games, Factor(32), "formula", sequential=True)
    assert ([row.rating for row in batch.rows], batch.new_rating) == ([1500, 1516, 1531], 1546)
    assert tournament.rate(1500, games, Factor(32), "formula").new_rating == 1548


@pytest.mark.parametrize(
    ("rating", "games", "junior", "reached", "k", "why"),
    [
        (2400, 5, True, False, 10, "2400 or more"),
        (2250, 5, True, True, 10, "for good"),
        (2299, 200, True, False, 40, "junior"),
        (2300, 200, True, False, 20, "only under 2300"),
        (2300, 29, True, False, 40, "30 rated games"),
        (2399, 30, False, False, 20, "after 30 games"),
    ],
)
def test_the_first_rule_that_fits_gives_k(rating, games, junior, reached, k, why):
    factor = fide.k_factor(rating, games, junior, reached)
    assert factor.k == k
    assert why in factor.reason


def test_an_initial_rating():
    first = initial.rate(Fraction(1700), 5, Fraction("3.5"))
    assert (round(first.adjusted_average, 2), first.p, first.dp) == (1728.57, 0.64, 102)
    assert (first.rating, first.publishable, first.notes) == (1831, True, [])


@pytest.mark.parametrize(
    ("average", "games", "score", "rating", "publishable", "note"),
    [
        (1800, 4, 2, 1800, False, "5 games"),
        (2000, 5, 0, 1634, False, "above zero"),
        (1400, 9, 1, 1211, False, "1400"),
        (2400, 9, 8, 2200, True, "at most 2200"),
    ],
)
def test_an_initial_rating_says_what_holds_it(average, games, score, rating, publishable, note):
    first = initial.rate(Fraction(average), games, Fraction(score))
    assert (first.rating, first.publishable, len(first.notes)) == (rating, publishable, 1)
    assert note in first.notes[0]


def test_us_chess_by_the_standard_formula():
    rated = uschess.rate(1300, 45, played((1250, 1), (1400, 1), (1500, 1), (1550, 0.5)))
    assert (rated.formula, round(rated.new_rating, 2)) == ("standard", 1468.80)
    assert (round(rated.effective_games, 3), round(rated.k, 3)) == (14.107, 44.182)


def test_us_chess_gives_a_bonus_from_three_games_and_has_a_floor():
    two, three = (uschess.rate(2400, 99, played((2800, 1)) * games) for games in (2, 3))
    assert (two.effective_games, two.bonus) == (50, 0)
    assert three.bonus == pytest.approx(800 / 53 * 3 * 10 / 11 - 20)
    assert uschess.rate(105, 9, played((100, 0)) * 3).new_rating == 100


@pytest.mark.parametrize(
    ("rating", "prior", "games", "new_rating"),
    [
        (1500, 6, [(1400, 1), (1550, 0.5), (1650, 0)], 1511.11),
        (1500, 8, [(800, 1)], 1500),
        (1500, 4, [(2300, 0)], 1500),
        (1500, 0, [(1400, 1)], 1800),
        (1500, 0, [(1400, 0)], 1000),
        (1500, 0, [(2000, 1), (3500, 0)], 2400),
        (2600, 1, [(2700, 1)] * 4, 2700),
        (150, 1, [(100, 0)] * 4, 100),
    ],
)
def test_us_chess_by_the_special_formula(rating, prior, games, new_rating):
    rated = uschess.rate(rating, prior, played(*games))
    assert (rated.formula, round(rated.new_rating, 2)) == ("special", new_rating)


def test_scores_as_people_write_them():
    sideless = {1: "1 1.0 1,0 win Won +", 0.5: "0.5 .5 0,5 ½ 1/2 ½-½ 1/2-1/2 draw =", 0: "0 loss -"}
    for score, ways in sideless.items():
        assert {scores.read(way, color) for way in ways.split() for color in (None, "black")} == {
            score
        }
    assert [scores.read(way) for way in ("1-0", "0–1", "1 : 0")] == [1, 0, 1]
    assert [scores.read(way, "black") for way in ("1-0", "0-1")] == [0, 1]
    for way in ("", "2", "-1", "0.4", "1-1", "0-0", "nan", "w", "1e99", "+-", "+:-", "win-loss"):
        with pytest.raises(Refusal, match="not a score"):
            scores.read(way)


@pytest.mark.parametrize(("rating", "opponent"), [(1500, 1583), (100, 4000), (4000, 100)])
def test_the_curve_passes_through_its_game(rating, opponent):
    drawn = curve.around(rating, opponent)
    assert drawn.game in drawn.points
    assert drawn.game.formula == win(rating, opponent, "formula").expected
    assert drawn.game.fide == win(rating, opponent, "fide").expected


def published(name):
    return list(csv.DictReader((DATA / "fide" / f"published_{name}.csv").read_text().splitlines()))


def events():
    for (case, _), rows in groupby(published("games"), lambda row: (row["case"], row["event_id"])):
        rows = list(rows)
        games = played(*((int(row["opponent_rating_shown"]), row["score"]) for row in rows))
        yield case, rows, games, int(rows[0]["own_rating"])


@needs_data
def test_every_game_and_event_that_fide_published():
    matched = 0
    for _, rows, games, rating in events():
        rated = tournament.rate(rating, games, Factor(int(rows[0]["k"])))
        assert rated.change == float(rows[0]["fide_event_change"])
        for row, ours in zip(rows, rated.rows, strict=True):
            assert ours.change == float(rated.k * Fraction(row["fide_delta"]))
            matched += 1
        # A capped opponent is shown at 400 away, and counts the same from any further.
        further = [
            (each.opponent + int(row["fide_capped"]) * (each.opponent - rating), each.score)
            for row, each in zip(rows, games, strict=True)
        ]
        assert tournament.rate(rating, played(*further), Factor(rated.k)).change == rated.change
    assert matched == 79


@needs_data
def test_every_period_that_fide_published():
    periods = published("periods")
    for period in periods:
        own = [(rating, games) for case, _, games, rating in events() if case == period["case"]]
        k = fide.k_in_period(int(period["list_k"]), sum(len(games) for _, games in own))
        total = sum(Fraction(str(tournament.rate(*event, Factor(k)).change)) for event in own)
        assert (k, total) == (int(period["k_used"]), Fraction(period["fide_total_change"]))
        assert int(period["base_rating"]) + rounded(total) == int(period["published_new_rating"])
        if len({rating for rating, _ in own}) == 1:
            games = [game for _, event in own for game in event]
            whole = tournament.rate(own[0][0], games, Factor(int(period["list_k"])))
            assert (whole.k, whole.new_rating) == (k, int(period["published_new_rating"]))
    assert len(periods) == 4


def test_rapid_and_blitz_cap_every_gap_and_rate_no_game_that_is_too_uneven():
    games = played((2201, 1), (2200, 0), (2800, 0.5))
    rated = tournament.rate(2800, games, Factor(10), "fide_rapid")
    assert [(row.opponent, row.gap) for row in rated.rows] == [(2201, 400), (2800, 0)]
    assert rated.change == 0.8
    assert rated.notes[-1].endswith("That leaves out any game against 2200.")
    with pytest.raises(Refusal, match="leaves no game to rate"):
        tournament.rate(1900, played((2601, 1)), Factor(20), "fide_rapid")
    changes = [win(1900, opponent, "fide_rapid", 20).rows[0].change for opponent in (2600, 2601)]
    assert changes == [18.4, 0]
