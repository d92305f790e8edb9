"""The calculators as a script calls them, with no route to check its input first."""

import pytest

from chessdada.refusal import Refusal
from ratings.calculators import initial, tournament
from ratings.calculators.fide import Factor
from ratings.calculators.terms import Played


def test_floats_give_the_exact_answer():
    assert tournament.rate(1800, [Played(1833, 0.5)], Factor(10)).new_rating == 1801
    assert initial.rate(1700.0, 5, 3.5).rating == 1831


def test_a_sum_below_every_floor_says_so():
    rated = tournament.rate(100, [Played(100, 0)] * 10, Factor(40))
    assert rated.notes == ["The sum gives -100, but no list would go below its floor."]


@pytest.mark.parametrize(
    ("call", "field"),
    [
        (lambda: Played(1500, 5), "score"),
        (lambda: tournament.rate(1500, [], Factor(20)), "games"),
        (lambda: tournament.rate(1500, [Played(1900, 1)], Factor(40), "FIDE"), "method"),
        (lambda: initial.rate(1700, 5, -1), "score"),
    ],
)
def test_bad_input_is_refused(call, field):
    with pytest.raises(Refusal) as refused:
        call()
    assert refused.value.field == field
