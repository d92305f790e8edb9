"""A rented server, played by a folder. Whatever would change the real machine is only recorded.

`python -m tests.install.server FOLDER sudo|user ARGUMENTS…` runs `chessdada` on such a server.
"""

import io
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from django.core.management import call_command

from chessdada import cli
from chessdada.ops.install.machine import AS_THE_SITES_USER, Machine
from chessdada.ops.install.program import PYTHON, Program
from chessdada.ops.management.commands import install
from tests.harness.served import ROOT

NAME = "chess.example.org"
ADDRESS = "203.0.113.7"
WELCOME_PAGE = ":80 {\n\troot * /usr/share/caddy\n\tfile_server\n}\n"  # Debian's Caddyfile
FOLDERS = ("run/systemd/system", "etc/systemd/system", "etc/ssl/certs", "usr/games", "var/tmp")
PACKAGED_FILES = {"caddy": "usr/bin/caddy", "stockfish": "usr/games/stockfish"}


class Server(Machine):
    """Answers questions from its attributes. With `runs_programs`, our own commands really run."""

    seconds_to_wait = 0
    runs_programs = False

    def __init__(self, root):
        super().__init__(root)
        self.commands, self.running, self.ports = [], set(), {}
        self.addresses, self.names = [ADDRESS], {NAME: [ADDRESS]}
        self.as_root, self.has_user, self.firewall, self.failing = True, False, "inactive", None

    @classmethod
    def fresh(cls, root, environment="opt/chessdada"):
        server = cls(root)
        for folder in (*FOLDERS, "usr/bin"):
            (root / folder).mkdir(parents=True)
        for file in ("usr/bin/apt-get", "etc/ssl/certs/ca-certificates.crt"):
            (root / file).touch()
        (root / "usr/bin" / PYTHON).symlink_to(Path(sys.executable).resolve())
        server.program = server.environment_at(environment)
        return server

    def environment_at(self, place):
        """Make a virtual environment that finds this checkout and the tests' own packages."""
        prefix, base = self.root / place, self.root / "usr/bin" / PYTHON
        subprocess.run([base, "-m", "venv", "--without-pip", prefix], check=True, umask=0o022)
        packages = prefix / "lib" / PYTHON / "site-packages"
        (packages / "checkout.pth").write_text(f"{ROOT}\n{sysconfig.get_path('purelib')}\n")
        (packages / "chessdada").mkdir()  # An empty folder does not hide the real package.
        return Program(prefix / "bin/python", base, packages, packages / "chessdada")

    def install(self, *arguments):
        said = io.StringIO()
        command = install.Command(self, self.program)
        call_command(command, *arguments, stdout=said)
        return said.getvalue()

    def with_caddy(self, caddyfile):
        (self.root / PACKAGED_FILES["caddy"]).touch()
        self.caddyfile.parent.mkdir(exist_ok=True)
        self.caddyfile.write_text(caddyfile)
        self.running.add("caddy")
        self.ports[80] = "caddy"

    def files(self):
        return {path: path.is_file() and path.read_bytes() for path in self.root.rglob("*")}

    def is_root(self):
        return self.as_root

    def run(self, command, variables=None, folder=None):
        words = [str(word) for word in command]
        self.commands.append(" ".join(words))
        if self.failing and self.failing in words:
            return 1
        match words:
            case ["apt-get", *_] if "install" in words:
                if "caddy" in words:
                    self.with_caddy(WELCOME_PAGE)
                (self.root / PACKAGED_FILES["stockfish"]).touch()
            case ["useradd", *_]:
                self.has_user = True
            case ["install", *_, made]:
                Path(made).mkdir(parents=True)
            case ["systemctl", "stop", service]:
                self.stop(service)
            case ["systemctl", "enable", "--now", service] | [_, "reload-or-restart", service]:
                self.start(service)
            case ["setpriv", *_] if self.runs_programs:
                return super().run(words[len(AS_THE_SITES_USER) :], variables, folder)
            case ["cp" | "chmod", *_, changed] | [_, "-m", "venv", *_, changed]:
                assert Path(changed).is_relative_to(self.root)
                return super().run(words, variables, folder)
        return 0

    def start(self, service):
        self.running.add(service)

    def stop(self, service):
        self.running.discard(service)

    def ask(self, command):
        status, said = 0, ""
        match [str(word) for word in command]:
            case ["caddy", "adapt", *_] if shutil.which("caddy"):
                return super().ask(command)
            case ["systemctl", "is-active", service]:
                status = int(service not in self.running)
            case ["getent", *_]:
                status = int(not self.has_user)
            case ["hostname", _]:
                said = " ".join(self.addresses)
            case ["ufw", "status"]:
                said = f"Status: {self.firewall}"
            case ["ss", *_]:
                said = "".join(
                    f'LISTEN 0 511 *:{port} *:* users:(("{program}",pid=7,fd=6))\n'
                    for port, program in self.ports.items()
                )
        return subprocess.CompletedProcess(command, status, said, "")

    def look_up(self, name):
        return self.names.get(name, [])

    def is_serving(self, port):
        return "chessdada" in self.running

    def has_certificate(self, name):
        return {"caddy", "chessdada"} <= self.running and ADDRESS in self.look_up(name)


if __name__ == "__main__":
    server = Server(Path(sys.argv.pop(1)))
    server.runs_programs = True
    server.as_root = sys.argv.pop(1) == "sudo"
    cli.main(server)
