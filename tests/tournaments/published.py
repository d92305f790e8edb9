"""Reads the published tournaments, which are in TRF16."""

import csv

from lobby.tournaments.rules.crosstable import Bye, Crosstable, Pairing, Task
from tests.harness.data import DATA

FOLDER = DATA / "tournaments"
RESULTS = {"10": "1-0", "01": "0-1", "==": "1/2-1/2", "+-": "+-", "-+": "-+", "--": "--"}
BYES = {"Z": 0, "H": 0.5, "F": 1}


def table(path):
    with (FOLDER / path).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def read(text):
    lines = text.splitlines()
    players = sorted(
        (line for line in lines if line.startswith("001")), key=lambda line: int(line[4:8])
    )
    cells = {
        (round, number): (int(cell[:4].strip() or 0), cell[5], cell[7])
        for number, line in enumerate(players, 1)
        for round, start in enumerate(range(91, len(line), 10), 1)
        if (cell := line[start : start + 8].ljust(8)).strip()
    }
    pairings, byes = [], []
    for (round, player), (opponent, color, letter) in sorted(cells.items()):
        if opponent and (color == "w" or (color == "-" and player < opponent)):
            result = RESULTS.get(letter + cells[round, opponent][2], "")
            pairings.append(Pairing(round, player, opponent, result))
        elif not opponent and letter in "U+":
            pairings.append(Pairing(round, player, None, "1-0"))
        elif not opponent:
            byes.append(Bye(round, player, BYES.get(letter, 0)))
    said = {line[:3]: line[4:].strip() for line in lines}
    ratings = tuple(int(line[48:52].strip() or 0) for line in players)
    return Crosstable(
        int(said["XXR"]), said["XXC"] == "white1", ratings, tuple(pairings), tuple(byes)
    )


def event(path):
    return read((FOLDER / path).read_text(encoding="utf-8"))


def pairs_of(crosstable, round):
    return {(each.white, each.black) for each in crosstable.pairings if each.round == round}


def task_before(crosstable, round):
    """The earlier rounds, and those who were paired in this one, or everyone if it was not."""
    earlier = Crosstable(
        crosstable.rounds,
        crosstable.first_is_white,
        crosstable.ratings,
        tuple(each for each in crosstable.pairings if each.round < round),
        tuple(each for each in crosstable.byes if each.round < round),
    )
    sitting_out = {each.player for each in crosstable.byes if each.round == round}
    paired = {player for pair in pairs_of(crosstable, round) for player in pair if player}
    return Task(earlier, round, tuple(sorted(paired or set(crosstable.players) - sitting_out)))
