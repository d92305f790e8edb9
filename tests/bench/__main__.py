"""Plays whole rated games through real sockets on loopback, and measures the server."""

import argparse
import asyncio
import platform
import resource
import sys
from pathlib import Path

import uvloop

from tests.bench import figures, games, machine
from tests.bench.rows import (
    backups,
    cost,
    crowds,
    endurance,
    features,
    files,
    flooding,
    keizer,
    latency,
    moving_in,
    release,
    reviews,
    school,
    sharing,
    small_boards,
    tournaments,
)
from tests.harness.served import ROOT

ROWS = {
    row.__name__: row
    for row in (
        *(cost.moves, cost.cluster, cost.spectators, latency.latency),
        *(release.release, release.starts, release.pages),
        *(endurance.idle, endurance.restart, endurance.flat, endurance.page),
        *(flooding.flood, school.classroom, school.sign_ins, crowds.endings, crowds.queue),
        *(sharing.unattended, sharing.failover, sharing.bystander),
        *(moving_in.moving_in, tournaments.tournaments),
        *(small_boards.small_boards, sharing.daily, backups.backups, reviews.reviews),
        *(keizer.keizer, files.pgn, files.commands, features.features),
    )
}
MAX_SECONDS_A_ROW = 3600


async def main(options):
    for name in options.rows or ROWS:
        print(f"{name}: {ROWS[name].__doc__}")
        async with asyncio.timeout(MAX_SECONDS_A_ROW):
            await ROWS[name](options)
        print()


parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
parser.add_argument("rows", nargs="*", help=f"any of {', '.join(ROWS)}; by default all")
parser.add_argument("--pgn", type=Path, help="games to play, in place of seeded legal ones")
parser.add_argument("--repeats", type=int, default=3)
parser.add_argument(
    "--release",
    default=release.LAST_RELEASE,
    metavar="COMMIT",
    help="what the rows release, starts, pages, pgn and commands compare with",
)
parser.add_argument("--quick", action="store_true", help="leave out the tutorial and 2,000 games")
parser.add_argument(
    "--beside",
    default="",
    help="only those parts of a row that have this in their name",
)
parser.add_argument(
    "--against",
    type=lambda path: Path(path).resolve(),
    default=ROOT,
    dest="checkout",
    metavar="PATH",
    help="another checkout, whose server is measured with this one's clients",
)
options = parser.parse_args()
if unknown := set(options.rows) - set(ROWS):
    parser.error(f"there is no row called {unknown.pop()!r}")
if options.pgn and not options.pgn.is_file():
    parser.error(f"there is no file {options.pgn}")
if not (options.checkout / "manage.py").is_file():
    parser.error(f"{options.checkout} is not a checkout of ChessDada")
options.scripts = games.recorded(options.pgn) if options.pgn else games.seeded()
if not options.scripts:
    parser.error(f"{options.pgn} has no game of standard chess")

most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
sys.stdout.reconfigure(line_buffering=True)
plies = sum(len(script.moves) for script in options.scripts) / len(options.scripts)
print(f"{machine.description()}, Python {platform.python_version()}.")
print(f"The server is the one in {options.checkout}.")
print(f"{len(options.scripts)} games of {plies:.0f} moves on average.\n")
uvloop.run(main(options))
sys.exit(bool(figures.misses))
