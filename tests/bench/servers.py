"""The three servers that are compared. Each is one or more real processes on loopback."""

import re
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.bench import machine
from tests.harness.served import ROOT, Served


class Server:
    def __init__(self, processes, judges):
        self.processes = processes
        self.judges = judges  # whether it ends a game that is over on the board

    def url(self, number):
        """Neighbours, and so opponents, are on different processes if there are several."""
        return self.processes[number % len(self.processes)].url

    def cpu_seconds(self):
        return sum(machine.cpu_seconds(each.process.pid) for each in self.processes)

    def resident_kb(self):
        return sum(machine.resident_kb(each.process.pid) for each in self.processes)


@contextmanager
def _processes(count, checkout=ROOT, **options):
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        made = [Served(Path(folder), PYTHONPATH=str(checkout), **options) for _ in range(count)]
        for each in made:
            stack.callback(each.kill)
            stack.callback(_show_trouble, each.log)
        yield made


def _show_trouble(log):
    lines = log.read_text().splitlines() if log.exists() else []
    usual = re.compile(
        r"INFO .*(Game |Back after|Connected to Redis|imported|recorded|Correction|Saved a backup)"
        r"|^ChessDada is|^Its data|^It has no admin|^Fetching|^The site is closed"
    )
    for line in [line for line in lines if not usual.search(line)][:40]:
        print("  server:", line)


def _python(served, module, *arguments):
    """Runs a module with this checkout's `tests` package, and the server's own code."""
    script = (
        "import os, runpy, sys, tests; sys.path.insert(0, os.environ['PYTHONPATH']); "
        f"runpy.run_module({module!r}, run_name='__main__', alter_sys=True)"
    )
    command = [sys.executable, "-c", script, *map(str, arguments)]
    subprocess.run(command, cwd=ROOT, env=served.environment, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def ours(
    checkout,
    players,
    count=1,
    entries=0,
    club=False,
    limits="off",
    files=None,
    hashes="default",
    unattended=0,
    daily=0,
    **services,
):
    """Serves a new site from a checkout. `files` is the soft limit on open files at its start."""
    program = [sys.executable, str(checkout / "manage.py")]
    if files:
        program = ["sh", "-c", f'ulimit -Sn {files} && exec "$@"', "sh", *program]
    environment = {"CHESSDADA_RATE_LIMITS": limits, "DATABASE_URL": "", "REDIS_URL": ""}
    environment |= {"CHESSDADA_STOCKFISH": "off", **services}
    with _processes(count, checkout, program=program, **environment) as made:
        if entries:
            _python(made[0], "tests.bench.ledger", entries, *["club"] * club)
        _python(made[0], "tests.bench.people", players, hashes)
        if unattended:
            _python(made[0], "tests.bench.unattended", unattended)
        if daily:
            _python(made[0], "tests.bench.daily_games", daily)
        yield Server([each.start() for each in made], judges=True)


@contextmanager
def checkout_of(commit):
    """Gives a folder that holds one of this repository's commits."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(
            ["git", "archive", commit], cwd=ROOT, capture_output=True, check=True
        )
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield Path(folder)


@contextmanager
def floor():
    with _processes(1, program=[sys.executable, "-m", "tests.bench.floor"]) as (made,):
        yield Server([made.start(str(made.port))], judges=False)


@contextmanager
def tutorial(count=1, **services):
    with _processes(count, program=[sys.executable, "-m", "daphne"], **services) as made:
        for each in made:
            each.environment["DJANGO_SETTINGS_MODULE"] = "tests.bench.tutorial.settings"
        _python(made[0], "django", "migrate", "--run-syncdb")
        application = "tests.bench.tutorial.asgi:application"
        options = ("-v", "0", "--websocket_connect_timeout", "600")
        started = [each.start(*options, "-p", str(each.port), application) for each in made]
        yield Server(started, judges=False)
