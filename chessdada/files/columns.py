"""Finds a sheet's header, and what each of its columns holds."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, product

from chessdada.files import cells, headings
from chessdada.files.headings import Meaning
from chessdada.files.sheets import Row, heading, quoted, shortened
from chessdada.refusal import BadMessage
from chessdada.words import gettext

MAX_COLUMNS = 100
HEADER_IS_WITHIN = 50  # rows
CELLS_SAMPLED = 50


@dataclass
class Column:
    place: int
    heading: str
    label: str  # what the preview and `--column` call it. No two of a sheet have the same.
    sample: list[str]  # its first cells that are not blank
    rows: Sequence[Row] = field(repr=False)
    meaning: Meaning = Meaning.NOTHING
    rank: tuple[bool, int] = (False, 0)  # Of two with one meaning, the lower wins.
    is_chosen: bool = False  # A person gave its meaning.
    reason: str = ""  # a sentence on why it is not imported, although its heading is known

    def mostly(self, fits: Callable[[str], object]) -> bool:
        """Say whether more than half of the sample passes a test."""
        return 2 * sum(bool(fits(cell)) for cell in self.sample) > len(self.sample)

    def pass_over(self, reason: str) -> None:
        if not self.is_chosen:
            self.meaning, self.reason = Meaning.NOTHING, reason


class Columns(list[Column]):
    """A table's columns, from left to right."""

    def meaning(self, *meanings: Meaning) -> list[Column]:
        return [column for column in self if column.meaning in meanings]

    def keep_the_best(self, meaning: Meaning, *, refuses_a_tie: bool) -> None:
        """Leave at most one column with a meaning. Without `refuses_a_tie`, the first wins one."""

        def order(column: Column) -> tuple[object, ...]:
            return not column.is_chosen, not column.sample, column.rank

        ranked = sorted(self.meaning(meaning), key=order)
        for best, other in product(ranked[:1], ranked[1:]):
            one, another, what = quoted(best.label), quoted(other.label), quoted(meaning.label)
            is_a_tie = order(other) == order(best) and other.sample != best.sample
            if other.is_chosen or (is_a_tie and refuses_a_tie):
                raise BadMessage(
                    gettext(
                        "%(one)s and %(another)s could each be the column %(what)s.",
                        one=one,
                        another=another,
                        what=what,
                    )
                )
            other.pass_over(
                gettext("%(one)s is used as the column %(what)s instead.", one=one, what=what)
            )


def meanings_in(row: Row, among: frozenset[Meaning]) -> list[headings.Match]:
    return [found for cell in _texts(row) if (found := headings.match(cell, among))]


def find_header(
    rows: Sequence[Row], among: frozenset[Meaning], chosen: Mapping[str, Meaning]
) -> Row | None:
    """Return the row near the top that has the most known headings, if any has one for sure."""
    named = set(map(heading, chosen)) - {""}

    def score(row: Row) -> tuple[int, int, int, int]:
        found = meanings_in(row, among)
        sure = sum(each.is_sure for each in found) + len(named & set(map(heading, row.cells)))
        return sure, len(found), len(row.cells), -sum(each.tier for each in found)

    # A title such as "Players" is a known heading too, but the rows below it are wider.
    top = rows[:HEADER_IS_WITHIN]
    is_wide = 2 * sum(row.is_wide for row in top) > len(top)
    best = max((row for row in top if row.is_wide or not is_wide), key=score)
    sure, _, _, tiers = score(best)
    # Below a row of its own shape, a lone word such as "Team" or "Student" is part of a record.
    above = top[: top.index(best)]
    is_first = not any(row.is_wide if best.is_wide else " " not in row.text for row in above)
    return best if sure > 1 or (sure and (is_first or not tiers)) else None


def describe(
    header: Row | None,
    body: Sequence[Row],
    among: frozenset[Meaning],
    chosen: Mapping[str, Meaning],
) -> Columns:
    """Return the columns, with the meanings that were chosen or that their headings suggest."""
    texts = _texts(header) if header else []
    width = min(MAX_COLUMNS, max([len(texts), *(len(row.cells) for row in body)]))
    by_key = {heading(label) or label: meaning for label, meaning in chosen.items()}
    columns, seen = Columns(), Counter[str]()
    for place, text in enumerate([*texts, *[""] * (width - len(texts))]):
        seen[key := heading(text) or text] += 1
        label = shortened(text) or gettext("Column %(place)s", place=place + 1)
        if text and seen[key] > 1:
            label += f" #{seen[key]}"
        filled = (row.cell(place) for row in body if not cells.is_blank(row.cell(place)))
        columns.append(
            column := Column(place, text, label, list(islice(filled, CELLS_SAMPLED)), body)
        )
        if choice := next(filter(None, map(by_key.get, keys_of(column))), None):
            column.meaning, column.is_chosen = choice, True
        elif found := headings.match(text, among):
            column.meaning, column.rank = found.meaning, (not found.is_sure, found.tier)
    return columns


def keys_of(column: Column) -> list[str]:
    """Return the reduced names by which a person can mean a column: its label, or its number."""
    whole = [] if "#" in column.label[1:] else [heading(column.heading)]
    numbers = (str(column.place + 1), f"column{column.place + 1}")
    return list(filter(None, [heading(column.label) or column.label, *whole, *numbers]))


def has_letters(cell: str) -> bool:
    return re.search(r"[^\W\d_]", cell) is not None


def _texts(row: Row) -> list[str]:
    """Return a header's cells. One that is merged with the cell above it has that one's text."""
    merged = dict(row.merged)
    width = min(MAX_COLUMNS, max([len(row.cells), *(place + 1 for place in merged)]))
    return [row.cell(place) or merged.get(place, "") for place in range(width)]
