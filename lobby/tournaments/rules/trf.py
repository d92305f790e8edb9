"""Writes a crosstable in FIDE's tournament report format, TRF16."""

from collections.abc import Iterable, Mapping, Sequence

from anyascii import anyascii

from lobby.tournaments.rules.crosstable import Crosstable

_LETTERS = {"1-0": "10", "0-1": "01", "1/2-1/2": "==", "+-": "+-", "-+": "-+", "--": "--", "": "  "}
_BYE_LETTERS = {0: "Z", 0.5: "H", 1: "F"}
NAME_WIDTH = 33
FIRST_ROUND_AT = 89  # the number of columns before the first round's


def write(
    crosstable: Crosstable,
    names: Sequence[str],
    ranks: Mapping[int, int],
    about: Mapping[str, str],
    days: Mapping[int, str],
    apart: Sequence[tuple[int, int]] = (),
) -> str:
    """Return the file's text.

    `about` holds its first lines by their codes, such as `012`, and `days` the rounds' known dates,
    as YY/MM/DD. The pairs in `apart` must not meet in the rounds that are left.

    The crosstable may have byes for the next round, which tell a pairing program whom to leave
    out. They count in the points, as JaVaFo requires. It must have none for a later round, since
    bbpPairings would take every round before that as played.
    """
    paired = max((each.round for each in crosstable.pairings), default=0)
    rounds = range(1, max([paired, *(bye.round for bye in crosstable.byes)]) + 1)
    points = crosstable.points()
    cells = {
        (round, player): f"0000 - {_BYE_LETTERS[won]}" for round, player, won in crosstable.byes
    }
    for round, white, black, result in crosstable.pairings:
        cells[round, white] = f"{black:4} w {_LETTERS[result][0]}" if black else "0000 - U"
        if black:
            cells[round, black] = f"{white:4} b {_LETTERS[result][1]}"
    lines = [f"{code} {_plain(text)}" for code, text in about.items() if text]
    if days:
        dates = (days.get(round, "") for round in rounds)
        lines.append(f"{'132':{FIRST_ROUND_AT}}{_by_round(dates)}")
    for number, name, rating in zip(crosstable.players, names, crosstable.ratings, strict=True):
        who = f"001 {number:4}      {_plain(name)[:NAME_WIDTH]:{NAME_WIDTH}} {rating:4}"
        played = _by_round(
            cells.get((round, number), "0000 - Z" if round <= paired else "") for round in rounds
        )
        lines.append(f"{who:80}{points[number]:4.1f} {ranks[number]:4}{played}")
    lines += [
        f"XXR {crosstable.rounds}",
        f"XXC {'white' if crosstable.first_is_white else 'black'}1",
    ]
    if (bye := crosstable.bye_points) != 1:  # XXS is JaVaFo's record for this, and 162 is FIDE's.
        lines += [f"XXS PAB={bye:.1f}", f"162  W 1.0    D 0.5    L 0.0    A 0.0    P{bye:4.1f}"]
    for one, other in apart:  # XXP is JaVaFo's record for this, and 260 is FIDE's since 2026.
        lines += [
            f"XXP {one} {other}",
            f"260 {paired + 1:3} {crosstable.rounds:3} {one:4} {other:4}",
        ]
    return "".join(f"{line}\r\n" for line in lines)


def _by_round(cells: Iterable[str]) -> str:
    """Return the part of a line that has ten columns for each round."""
    return "".join(f"  {cell:8}" for cell in cells).rstrip()


def _plain(text: str) -> str:
    """Return text on one line and in ASCII, since readers count a line's columns in bytes."""
    return " ".join(anyascii(text).split())
