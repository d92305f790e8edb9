"""CPU time for PGN files and for starting a command, side by side with the last release."""

import io
import resource
import time
from datetime import date, timedelta
from random import Random

import chess
import chess.pgn

from tests.bench import people, servers
from tests.bench.rows.release import beside_the_release, report

PLAYERS = 100


def _pgn(scripts):
    """A season in which each script is played once. Player 0 has White in every other game."""
    chance, games = Random(1), []
    for number, script in enumerate(scripts):
        white, black = chance.sample(range(1, PLAYERS), 2)
        day = date(2020, 1, 1) + timedelta(days=number // 4 * 2)
        tags = {"Event": "League", "Date": f"{day:%Y.%m.%d}", "Round": str(number), "Result": "1-0"}
        tags |= {"White": people.name(white * (number % 2)), "Black": people.name(black)}
        games.append(game := chess.pgn.Game(tags))
        game.add_line(map(chess.Move.from_uci, script.moves))
    return "\n\n".join(map(str, games))


def _seconds_to_read(text):
    file, began = io.StringIO(text), time.process_time()
    while chess.pgn.read_game(file):
        pass
    return time.process_time() - began


def _seconds_to_run(site, *command):
    """The CPU time of a command, with that of any child process."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = site.run(*command)
    assert done.returncode == 0, done.stderr
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def _ms_to_export(server, path):
    (site,) = server.processes
    before = server.cpu_seconds()
    text = site.http.get(site.url + path, timeout=120).raise_for_status().text
    return (server.cpu_seconds() - before) / text.count("[Event ") * 1000


def _import_and_export(checkout, text):
    name = people.name(0)
    with servers.ours(checkout, PLAYERS) as server:
        (site,) = server.processes
        (file := site.folder / "games.pgn").write_text(text)
        first, again = (
            _seconds_to_run(site, "import_results", str(file)) / _seconds_to_read(text)
            for _ in range(2)
        )
        paths = (f"/api/v1/players/{name}/games.pgn", f"/api/games/user/{name}")
        return first, again, *(_ms_to_export(server, path) for path in paths)


async def pgn(options):
    """A file of games is imported by the command, imported again, and exported by both APIs."""
    text = _pgn(options.scripts)
    with servers.checkout_of(options.release) as released:
        runs = [
            [_import_and_export(each, text) for each in (released, options.checkout)]
            for _ in range(options.repeats)
        ]
    for place, (what, unit, most) in enumerate(
        (
            ("importing, against python-chess only reading", "×", 1.5),
            ("importing again", "×", 0.4),
            ("exporting a game", " ms", 0.3),
            ("exporting a game by Lichess's route", " ms", 0.3),
        )
    ):
        report(what, [[side[place] for side in run] for run in runs], most, unit)


async def commands(options):
    """CPU time of commands that have next to nothing to do."""
    with beside_the_release(options, 2) as both:
        for command in (["audit_ratings"], ["adjust_rating", people.name(0), "1500", "--reason=x"]):
            runs = [
                [_seconds_to_run(*each.processes, *command) for each in both]
                for _ in range(3 * options.repeats)
            ]
            report(command[0], runs, 0.35, " s")
