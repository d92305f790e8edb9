"""The recorded time-outs and contrived positions, each with the side that still has time."""

import csv

import chess
import chess.pgn

from tests.harness.data import DATA


def positions(name, verdict):
    with (DATA / "timeouts" / name).open() as stream:
        return [
            (chess.Board(row["fen"]), row["side_with_time"] == "white")
            for row in csv.DictReader(stream)
            if row["verdict"] == verdict
        ]


def records(file):
    with file.open(encoding="utf-8-sig") as stream:
        while (record := chess.pgn.read_game(stream)) is not None:
            yield record
