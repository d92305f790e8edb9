"""Adds the site to Caddy in a file of its own, so that Caddy's other sites stay as they are."""

import shlex
from dataclasses import dataclass

from django.core.management import CommandError

from chessdada.ops.install.machine import MARK, Arguments, Machine, text_of
from chessdada.ops.install.steps import Write

IMPORT = "import chessdada/site.caddy"


def site(name: str, port: int) -> str:
    """Return the site's block. Caddy passes sockets, uploads and the client's address by itself."""
    return f"""\
{MARK}

{name} {{
	reverse_proxy 127.0.0.1:{port} {{
		transport http {{
			# The site closes an idle connection after 5 s, so Caddy must give it up sooner.
			keepalive 4s
		}}
	}}
}}
"""


@dataclass
class AddSite:
    """Writes the site's block and imports it, and undoes both if Caddy does not accept them.

    The Caddyfile is read only when the step is taken, because an earlier step may install it.
    """

    machine: Machine
    name: str
    port: int

    def summary(self) -> str:
        return self._write().summary()

    def details(self) -> list[str]:
        importing = [f"Add “{IMPORT}” at the end of {self.machine.caddyfile}"]
        return [
            *self._write().details(),
            *([] if self._is_imported() else importing),
            f"Check the result with {shlex.join(map(str, self._check()))}",
        ]

    def take(self, machine: Machine) -> None:
        old_site, old_caddyfile = text_of(machine.caddy_site), text_of(machine.caddyfile)
        self._write().take(machine)
        if not self._is_imported():
            # Appending keeps the file's owner and mode, and a link stays a link.
            with machine.caddyfile.open("a") as caddyfile:
                caddyfile.write(f"\n{IMPORT}\n")
        if (checked := machine.ask(self._check())).returncode == 0:
            return
        machine.caddyfile.write_bytes(old_caddyfile.encode(errors="surrogateescape"))
        if old_site:
            Write(machine.caddy_site, old_site).take(machine)
        else:
            machine.caddy_site.unlink()
        cause = checked.stderr.strip().rpartition("\n")[2]
        raise CommandError(
            f"Caddy did not accept the site, so its files were put back as they were. Check that "
            f"{machine.caddyfile} does not already have a site called {self.name}, and that each "
            f"of its sites is in braces. Caddy said: {cause}"
        )

    def _write(self) -> Write:
        return Write(self.machine.caddy_site, site(self.name, self.port))

    def _is_imported(self) -> bool:
        lines = text_of(self.machine.caddyfile).splitlines()
        return any(line.split()[:2] == IMPORT.split() for line in lines)

    def _check(self) -> Arguments:
        # `caddy validate` would also create the other sites' log files, with root as their owner.
        return ["caddy", "adapt", "--config", self.machine.caddyfile]
