"""The server that a site is installed on. Tests replace it with a folder and a list of commands."""

import os
import socket
import ssl
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from chessdada.ops.demo.folder import SITE_VARIABLE_PREFIXES

USER = "chessdada"
AS_THE_SITES_USER = ("setpriv", "--reuid", USER, "--regid", USER, "--init-groups")
SYSTEM_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
# The operator's own values of these would lead a command to another site, or to root's folders.
NOT_PASSED_ON = (*SITE_VARIABLE_PREFIXES, "DJANGO_SETTINGS_MODULE", "HOME", "TMP", "XDG_")
# This comment heads each file that the installation owns, and is how it recognises them.
MARK = "# Written by `chessdada install`, which replaces this file each time it runs."

Arguments = Sequence[str | Path]


class Machine:
    https_port = 443
    seconds_to_wait = 90.0

    def __init__(self, root: Path = Path("/")) -> None:
        self.root = root
        self.environment_file = root / "etc/chessdada.env"
        self.unit = root / "etc/systemd/system/chessdada.service"
        self.caddyfile = root / "etc/caddy/Caddyfile"
        self.caddy_site = root / "etc/caddy/chessdada/site.caddy"
        self.launcher = root / "usr/local/bin/chessdada"
        self.program_copy = root / "usr/local/lib/chessdada"
        self.data = root / "var/lib/chessdada"

    def has(self, path: str) -> bool:
        return (self.root / path).exists()

    def is_root(self) -> bool:
        return sys.platform != "win32" and os.geteuid() == 0

    def run(
        self,
        command: Arguments,
        variables: Mapping[str, str] | None = None,
        folder: Path | None = None,
    ) -> int:
        """Run a command on the operator's terminal, and return its exit status."""
        env = {
            name: text for name, text in os.environ.items() if not name.startswith(NOT_PASSED_ON)
        }
        env |= {"PATH": SYSTEM_PATH, **(variables or {})}
        with subprocess.Popen(command, env=env, cwd=folder, umask=0o022) as process:
            while True:
                with suppress(KeyboardInterrupt):  # The command gets Ctrl+C too, and tidies up.
                    return process.wait()

    def ask(self, command: Arguments) -> subprocess.CompletedProcess[str]:
        """Run a command that changes nothing, and return what it said, in English."""
        env = {**os.environ, "PATH": SYSTEM_PATH, "LC_ALL": "C"}
        return subprocess.run(command, env=env, capture_output=True, text=True, errors="replace")

    def is_running(self, service: str) -> bool:
        return self.ask(["systemctl", "is-active", service]).returncode == 0

    def look_up(self, name: str) -> list[str]:
        """Return the addresses that a host name points at."""
        try:
            return sorted({str(found[4][0]) for found in socket.getaddrinfo(name, None)})
        except socket.gaierror:
            return []

    def is_serving(self, port: int) -> bool:
        """Return whether a healthy site answers on a port of this machine."""
        connection = HTTPConnection("127.0.0.1", port, timeout=5)
        with suppress(OSError, HTTPException), closing(connection):
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
        return False

    def has_certificate(self, name: str) -> bool:
        """Return whether this machine's web server has a trusted certificate for a name."""
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.https_port), 5) as tcp:
            ssl.create_default_context().wrap_socket(tcp, server_hostname=name).close()
            return True
        return False

    def wait_until(self, is_ready: Callable[[], bool]) -> bool:
        """Return True as soon as something is ready, or False if it takes too long."""
        give_up = time.monotonic() + self.seconds_to_wait
        while not is_ready():
            if time.monotonic() >= give_up:
                return False
            time.sleep(0.25)
        return True


def text_of(file: Path) -> str:
    """Return a file's text, or "" if it is missing. Bytes that are not UTF-8 are preserved."""
    return file.read_bytes().decode(errors="surrogateescape") if file.exists() else ""


def is_ours(file: Path) -> bool:
    """Return whether `chessdada install` wrote a file."""
    try:
        return MARK in text_of(file)
    except OSError:
        return False
