"""Finds out which ports are taken, and chooses one for the site."""

import itertools
import re

from chessdada.ops.install import service
from chessdada.ops.install.machine import Machine

WEB_PORTS = (80, 443)
FIRST_CHOICE = 8000


def listeners(machine: Machine) -> dict[int, set[str]]:
    """Return the names of the programs that listen on each TCP port that is taken."""
    found: dict[int, set[str]] = {}
    listing = machine.ask(["ss", "--no-header", "--listening", "--tcp", "--numeric", "--processes"])
    for line in listing.stdout.splitlines():
        port = int(line.split()[3].rpartition(":")[2])
        found.setdefault(port, set()).update(re.findall(r'\("(.+?)",', line) or ["another program"])
    return found


def problems(machine: Machine) -> list[str]:
    """Say what keeps Caddy's service from using the web's ports."""
    taken = listeners(machine)
    allowed = {"caddy"} if machine.is_running("caddy") else set()
    return [
        f"Port {port} is in use by {' and '.join(sorted(others))}, and Caddy's service needs it "
        "for HTTPS. If nothing on this server needs that program, stop it and turn it off. "
        "Otherwise use another server, or see “Behind your own proxy” in docs/deploy.md."
        for port in WEB_PORTS
        if (others := taken.get(port, set()) - allowed)
    ]


def for_the_site(machine: Machine) -> int:
    """Return the port that the site already has, or else the first free one from 8000."""
    taken, present = listeners(machine), service.port(machine)
    if present and (present not in taken or machine.is_running(service.NAME)):
        return present
    return next(port for port in itertools.count(FIRST_CHOICE) if port not in taken)
