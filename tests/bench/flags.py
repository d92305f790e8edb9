"""Counts what `cannot_mate` proves in each recorded set of positions, and times it by the CPU."""

import statistics
import sys
import time

from games.unwinnable import cannot_mate
from tests.games.timeouts import positions, records
from tests.harness.data import DATA


def sets():
    games = [each for file in sorted((DATA / "games").glob("*.pgn")) for each in records(file)]
    ends = [(game.headers.get("Termination"), game.end().board()) for game in games]
    flags = [(board, not board.turn) for why, board in ends if why == "Time forfeit"]
    yield "Ordinary time-outs", flags
    yield "Last positions of all recorded games", [(board, not board.turn) for _, board in ends]
    yield "Real time-outs that are draws", positions("lichess_draws.csv", "draw")
    yield "Contrived draws", positions("hard_positions.csv", "draw")
    yield "Contrived wins", positions("hard_positions.csv", "win")


def measure(board, color):
    began = time.thread_time()
    return cannot_mate(board, color), (time.thread_time() - began) * 1000


def report():
    print("| Positions | Count | Proved drawn | Median, ms | 99th percentile | Worst |")
    print("|---|---|---|---|---|---|")
    for name, cases in sets():
        verdicts, times = zip(*(measure(*case) for case in cases), strict=True)
        high = statistics.quantiles(times, n=100, method="inclusive")[-1]
        print(
            f"| {name} | {len(cases):,} | {sum(verdicts):,} ({statistics.mean(verdicts):.1%}) "
            f"| {statistics.median(times):.2f} | {high:.1f} | {max(times):.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    if not DATA.is_dir():
        sys.exit("The real data set is not on this machine.")
    report()
