"""Writes a file of puzzles like the ones that a new site starts with.

Run it as `python -m games.practice.puzzles.compose ENGINE FILE`.
"""

import argparse
import csv
import random
from pathlib import Path

from chess.engine import SimpleEngine

from games.practice.puzzles import mate_puzzles, tactic_puzzles

COMPOSERS = {"mates": mate_puzzles.compose, "tactics": tactic_puzzles.compose}


def main() -> None:
    parser = argparse.ArgumentParser(description="Writes a file for `import_puzzles`.")
    parser.add_argument("engine", help="a UCI engine's command, such as stockfish")
    parser.add_argument("file", type=Path)
    parser.add_argument("--kind", choices=COMPOSERS, default="mates")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with (
        SimpleEngine.popen_uci(options.engine) as engine,
        options.file.open("w", 1, newline="") as file,
    ):
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["FEN", "Moves", "Rating", "Themes"])
        compose = COMPOSERS[options.kind]
        for board, line, rating, themes in compose(engine, random.Random(options.seed)):
            moves = " ".join(move.uci() for move in (board.pop(), *line))
            writer.writerow([board.fen(), moves, rating, " ".join(themes)])


if __name__ == "__main__":
    main()
