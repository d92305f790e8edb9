"""How a long import is split into transactions."""

from chessdada.db import pacing


def test_a_short_list_is_all_or_nothing_even_beside_games():
    rows = range(pacing.MAX_ALL_OR_NOTHING)
    assert list(pacing.parts(rows, lambda: True)) == [rows]


def test_parts_shrink_while_anyone_plays_and_no_row_is_lost():
    is_playing = iter([False, True, True, False, False, False])
    parts = list(pacing.parts(range(333), is_playing.__next__))
    assert [len(part) for part in parts] == [100, 5, 5, 100, 100, 23]
    assert [row for part in parts for row in part] == list(range(333))
