"""A rented server whose services really run, on loopback, from the files that `install` wrote.

Pebble is its certificate authority, and checks the name through a DNS server of its own.
"""

import json
import re
import shutil
import socket
import subprocess
from contextlib import ExitStack, suppress

import httpx
import trustme

from chessdada.ops.install import environment_file
from chessdada.ops.install.machine import Machine
from tests.harness.clients import HTTP_OPTIONS, eventually
from tests.harness.served import free_port
from tests.harness.services import do_without
from tests.install.server import Server

# The operator's own Caddyfile: a page for any name, as in Debian's, and another site. Its options
# keep Caddy on loopback, with Pebble as its only authority.
CADDYFILE = """\
{{
	admin off
	default_bind 127.0.0.1
	http_port {http}
	https_port {https}
	ocsp_stapling off
	cert_issuer acme {{
		dir {authority}
		test_dir {authority}
		trusted_roots {trusted}
	}}
}}

:{http} {{
	respond "Welcome to Caddy"
}}

http://www.example.org {{
	respond "The club's other site"
}}
"""


class LiveServer(Server):
    seconds_to_wait = 60
    runs_programs = True
    is_serving = Machine.is_serving
    has_certificate = Machine.has_certificate

    def __enter__(self):
        if not (shutil.which("caddy") and shutil.which("pebble")):
            do_without("Caddy or Pebble is not installed.")
        self.http_port, self.https_port = free_port(), free_port()
        self.processes, self.trusted_root = {}, self.root / "pebble-root.pem"
        with ExitStack() as undo:
            undo.callback(self.__exit__)
            self._start_authority()
            undo.pop_all()
        return self

    def __exit__(self, *_):
        for process in self.processes.values():
            process.kill()
            process.wait()

    def start(self, service):
        super().start(service)
        if service == "caddy":
            command = ["caddy", "run", "--config", self.caddyfile]
            self._launch(service, command, HOME=str(self.root / "var/lib/caddy"))
        else:
            unit = dict(re.findall(r"(?m)^(\w+)=(.*)", self.unit.read_text()))
            variables = environment_file.variables(
                (self.root / unit["EnvironmentFile"]).read_text()
            )
            self._launch(service, unit["ExecStart"].split(), **variables)

    def log(self, name):
        return self.root / f"{name}.log"

    def _launch(self, name, command, **variables):
        command = [shutil.which(command[0]), *command[1:]]
        with self.log(name).open("a") as log:
            self.processes[name] = subprocess.Popen(
                command, env=variables, cwd=self.root, stdout=log, stderr=log
            )

    def _start_authority(self):
        dns, dns_control, acme, control = (f"127.0.0.1:{free_port()}" for _ in range(4))
        unused = ["-http01=", "-https01=", "-tlsalpn01=", "-defaultIPv6="]
        self._launch(
            "dns", ["pebble-challtestsrv", "-dns01", dns, "-management", dns_control, *unused]
        )

        issuer, trusted, own = trustme.CA(), self.root / "trusted.pem", self.root / "pebble.pem"
        issuer.cert_pem.write_to_path(trusted)
        issuer.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(own)
        settings = {
            "listenAddress": acme,
            "managementListenAddress": control,
            "certificate": str(own),
            "privateKey": str(own),
            "httpPort": self.http_port,
            "tlsPort": self.https_port,
        }
        (self.root / "pebble.json").write_text(json.dumps({"pebble": settings}))
        command = ["pebble", "-config", "pebble.json", "-dnsserver", dns]
        self._launch("pebble", command, PEBBLE_VA_NOSLEEP="1", PEBBLE_WFE_NONCEREJECT="0")
        self.trusted_root.write_text(eventually(lambda: _text_at(f"https://{control}/roots/0")))

        ports = {"http": self.http_port, "https": self.https_port}
        self.with_caddy(CADDYFILE.format(authority=f"https://{acme}/dir", trusted=trusted, **ports))

    def resolver(self):
        """Return a `getaddrinfo` that leads every name's web ports to Caddy, and asks no DNS."""
        real, ports = socket.getaddrinfo, {80: self.http_port, 443: self.https_port}
        return lambda _, port, *more, **options: real(
            "127.0.0.1", ports.get(port, port), *more, **options
        )


def _text_at(url):
    with suppress(httpx.TransportError), httpx.Client(**HTTP_OPTIONS) as client:
        return client.get(url).text
    return None
