"""Writes a tournament's working as CSV, which can be uploaded again as its list of games."""

from collections.abc import Iterator

from chessdada.files.csv_lines import csv_line
from ratings.calculators.tournament import RatedTournament

HEADINGS = (
    *("game", "own_rating", "opponent_rating", "counted_gap", "score", "expected", "k", "change"),
    *("new_rating", "performance"),
)


def lines(rated: RatedTournament) -> Iterator[str]:
    """Yield the CSV's lines: the headings, a line for each game, and the totals."""
    yield csv_line(HEADINGS)
    for number, row in enumerate(rated.rows, 1):
        sums = (row.score, row.expected, rated.k, row.change)
        yield csv_line((number, row.rating, row.opponent, row.gap, *sums, None, None))
    sums = (rated.score, rated.expected, rated.k, rated.change)
    results = (rated.new_rating, rated.performance)
    yield csv_line(("Total", rated.rows[0].rating, None, None, *sums, *results))
