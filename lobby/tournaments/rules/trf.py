"""Writes a crosstable in FIDE's tournament report format, TRF16."""

from collections.abc import Mapping, Sequence

from anyascii import anyascii

from lobby.tournaments.rules.crosstable import Crosstable

_LETTERS = {"1-0": "10", "0-1": "01", "1/2-1/2": "==", "+-": "+-", "-+": "-+", "--": "--", "": "  "}
_BYE_LETTERS = {0: "Z", 0.5: "H", 1: "F"}
NAME_WIDTH = 33


def write(
    crosstable: Crosstable, names: Sequence[str], ranks: Mapping[int, int], about: Mapping[str, str]
) -> str:
    """Return the file's text. `about` holds its first lines by their codes, such as `012`."""
    paired = max((each.round for each in crosstable.pairings), default=0)
    # A bye for a round that is yet to be paired is written too, and others have a blank there.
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
    for number, name, rating in zip(crosstable.players, names, crosstable.ratings, strict=True):
        who = f"001 {number:4}      {_plain(name)[:NAME_WIDTH]:{NAME_WIDTH}} {rating:4}"
        played = "".join(
            f"  {cells.get((round, number), '0000 - Z' if round <= paired else ''):8}"
            for round in rounds
        ).rstrip()
        lines.append(f"{who:80}{points[number]:4.1f} {ranks[number]:4}{played}")
    lines += [
        f"XXR {crosstable.rounds}",
        f"XXC {'white' if crosstable.first_is_white else 'black'}1",
    ]
    return "".join(f"{line}\r\n" for line in lines)


def _plain(text: str) -> str:
    """Return text on one line and in ASCII, since readers count a line's columns in bytes."""
    return " ".join(anyascii(text).split())
