"""The site as its admin runs it: a command, in a process of its own, on the real clock."""

import itertools
import os
import random
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx

from tests.harness.clients import PATIENCE, Reachable, eventually

PACKAGES = ("chessdada", "games", "lobby", "ratings")
ROOT = Path(__file__).parents[2]
MANAGE = [sys.executable, str(ROOT / "manage.py")]


_ports = itertools.count(random.SystemRandom().randrange(12_000))


def free_port():
    """One below the range that the system hands out, so that it stays free during a restart."""
    while True:
        port = 20_000 + next(_ports) % 12_000
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


class Served(Reachable):
    def __init__(self, folder, program=MANAGE, **environment):
        super().__init__()
        self.folder = folder
        self.program = program
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = {**os.environ, "CHESSDADA_DATA_DIR": str(folder / "data"), **environment}
        self.environment.pop("DJANGO_SETTINGS_MODULE", None)
        self.log = folder / f"{self.port}.log"
        self.process = None

    def start(self, *arguments):
        return self.launch(*arguments).until_up()

    def launch(self, *arguments):
        arguments = arguments or ("serve", "--port", str(self.port))
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.program, *arguments],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return self

    def until_up(self):
        eventually(self._is_up, patience=60)
        return self

    def run(self, *arguments, **environment):
        """Another command on the same site."""
        return subprocess.run(
            [*self.program, *arguments],
            env={**self.environment, **environment},
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def signal(self, number):
        """To the process and its children, which have a group of their own."""
        os.killpg(self.process.pid, number)

    def kill(self):
        if self.process and self.process.poll() is None:
            self.signal(9)
            self.process.wait(PATIENCE)

    def health(self):
        try:
            return self.page("/healthz").status_code
        except httpx.TransportError:
            return None

    def _is_up(self):
        assert self.process.poll() is None, self.log.read_text()
        return self.health() == 200
