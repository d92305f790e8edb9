import pytest

from chessdada.players import bands
from ratings import elo
from ratings.stakes import stake


@pytest.mark.parametrize(
    ("gap", "percent"), [(0, 50), (50, 57), (100, 64), (200, 76), (400, 91), (800, 99)]
)
def test_the_stronger_sides_expected_score(gap, percent):
    assert round(100 * elo.expected(1500 + gap, 1500)) == percent
    assert round(100 * elo.expected(1500, 1500 + gap)) == 100 - percent


def test_a_provisional_1200_against_an_established_1400():
    newcomer, regular = stake(1200, 0, 1400), stake(1400, 20, 1200)
    assert (newcomer.win, newcomer.draw, newcomer.loss) == (30, 10, -10)
    assert (regular.loss, regular.draw, regular.win) == (-24, -8, 8)


def test_a_draw_between_equals_changes_nothing():
    assert stake(1200, 0, 1200).draw == 0


def test_the_gap_is_not_capped():
    assert (stake(2400, 20, 1200).win, stake(2400, 20, 1200).loss) == (0, -32)


@pytest.mark.parametrize(("games", "k"), [(0, 40), (19, 40), (20, 32)])
def test_k_is_40_for_the_first_twenty_games(games, k):
    assert elo.k_factor(games) == k


@pytest.mark.parametrize(
    ("ratings", "band"),
    [
        ((100, 1199), ("green", "learning")),
        ((1200, 1499), ("blue", "club beginner")),
        ((1500, 1799), ("purple", "intermediate")),
        ((1800, 2099), ("orange", "advanced")),
        ((2100, 3500), ("red", "expert")),
    ],
)
def test_the_edges_of_each_band(ratings, band):
    assert {(each.name, each.label) for each in map(bands.band_of, ratings)} == {band}
