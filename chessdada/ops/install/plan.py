"""Checks a server without changing it, and lists the steps that put a site into service on it."""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from django.core.management import CommandError

from chessdada.ops.install import caddy, environment_file, host_name, ports, service
from chessdada.ops.install.machine import USER, Machine, is_ours, text_of
from chessdada.ops.install.program import Program
from chessdada.ops.install.steps import Run, Step, Wait, Write

# Each Debian package that the site needs, with a file that shows it to be installed.
PACKAGES = {
    "caddy": "usr/bin/caddy",
    "stockfish": "usr/games/stockfish",
    "ca-certificates": "etc/ssl/certs/ca-certificates.crt",
}
# A new server often spends its first minutes on automatic updates, and holds apt's lock meanwhile.
APT = ("apt-get", "--quiet", "--yes", "-o", "DPkg::Lock::Timeout=600")
NEW_ENVIRONMENT_FILE = """\
# The site's settings, which docs/settings.md lists. `chessdada install` keeps the lines you add.
# After a change, run `sudo chessdada install` again.
"""


@dataclass
class Plan:
    name: str
    former_name: str | None
    steps: list[Step]


def make(machine: Machine, program: Program, typed_name: str | None, checks_name: bool) -> Plan:
    """Return the plan, or raise a `CommandError` that lists all that must be put right first."""
    _refuse_other_systems(machine)
    settings = text_of(machine.environment_file) or NEW_ENVIRONMENT_FILE
    former_name = urlsplit(environment_file.variables(settings).get("CHESSDADA_URL", "")).hostname
    if not (typed_name := typed_name or former_name):
        raise CommandError(
            "Give the site's name, as in `sudo chessdada install chess.example.org`."
        )
    name = host_name.cleaned(typed_name)

    settings = environment_file.with_variable(settings, "CHESSDADA_URL", f"https://{name}")
    if not environment_file.variables(settings).get("CHESSDADA_DATA_DIR"):
        settings = environment_file.with_variable(settings, "CHESSDADA_DATA_DIR", str(machine.data))
    variables = environment_file.variables(settings)
    folders = {
        variable: Path(variables[variable])
        for variable in ("CHESSDADA_DATA_DIR", "CHESSDADA_BACKUP_DIR")
        if variables.get(variable)
    }

    # A name that is already in service is not checked, so that nothing holds up an upgrade.
    is_proved = name == former_name and machine.has_certificate(name)
    problems = [
        *program.problems(machine),
        *(host_name.problems(machine, name) if checks_name and not is_proved else []),
        *ports.problems(machine),
        *(
            f"{variable} in {machine.environment_file} must be a full path, which starts with /."
            for variable, folder in folders.items()
            if not folder.is_absolute()
        ),
    ]
    if problems:
        raise CommandError("\n\n".join(["Nothing was changed, because of this:", *problems]))

    port, python = ports.for_the_site(machine), program.python_in_service(machine)
    steps = [
        *_install_packages(machine),
        # It may be refused, so it comes before our own changes.
        caddy.AddSite(machine, name, port),
        *_make_user_and_folders(machine, list(folders.values())),
        Write(machine.environment_file, settings, 0o600),
        *_retire_service(machine),
        *program.steps(machine),
        Write(machine.unit, service.unit(machine, python, port, list(folders.values()))),
        Run(["systemctl", "daemon-reload"]),
        # The service would do this too, but here the operator sees its progress and its errors.
        Run(service.site_command(python, "migrate", "--verbosity", "0"), variables),
        *_start_service(machine, port),
        *_go_public(machine, name),
        Run(service.site_command(python, "admin_link"), variables),
    ]
    return Plan(name, former_name, steps)


def _refuse_other_systems(machine: Machine) -> None:
    if not (machine.has("usr/bin/apt-get") and machine.has("run/systemd/system")):
        raise CommandError(
            "This command needs a Debian or Ubuntu server that runs systemd. For any other system, "
            "see “Behind your own proxy” in docs/deploy.md."
        )
    if not machine.is_root():
        raise CommandError("This command needs root. Run it again with `sudo` in front.")


def _install_packages(machine: Machine) -> list[Step]:
    missing = [package for package, file in PACKAGES.items() if not machine.has(file)]
    if not missing:
        return []
    no_questions = {"DEBIAN_FRONTEND": "noninteractive"}
    keeping_files = ("-o", "Dpkg::Options::=--force-confold")
    return [Run([*APT, "update"]), Run([*APT, *keeping_files, "install", *missing], no_questions)]


def _make_user_and_folders(machine: Machine, folders: list[Path]) -> list[Step]:
    steps: list[Step] = []
    if machine.ask(["getent", "passwd", USER]).returncode:
        no_sign_in = ("--home-dir", machine.data, "--shell", "/usr/sbin/nologin")
        steps.append(Run(["useradd", "--system", "--user-group", *no_sign_in, USER]))
    private = ("--owner", USER, "--group", USER, "--mode", "700")
    return steps + [
        Run(["install", "--directory", *private, folder])
        for folder in folders
        if not folder.exists()
    ]


def _retire_service(machine: Machine) -> list[Step]:
    """Stop the service, and keep a copy of a unit that the operator wrote."""
    if not machine.unit.exists():
        return []
    stop = Run(["systemctl", "stop", service.NAME])
    if is_ours(machine.unit):
        return [stop]
    return [stop, Run(["cp", machine.unit, f"{machine.unit}.before-install"])]


def _start_service(machine: Machine, port: int) -> list[Step]:
    advice = f"The site did not start. `sudo journalctl -u {service.NAME} -n 30` shows why."
    return [
        Run(["systemctl", "enable", "--now", service.NAME]),
        Wait("the site to start", lambda: machine.is_serving(port), advice),
    ]


def _go_public(machine: Machine, name: str) -> list[Step]:
    has_firewall = (
        machine.has("usr/sbin/ufw") and "Status: active" in machine.ask(["ufw", "status"]).stdout
    )
    advice = (
        f"The site is running, but Caddy has no certificate for {name} yet, so browsers cannot "
        "open it. Check that the name points at this server, and that your provider's firewall or "
        "your router lets in ports 80 and 443. Caddy keeps trying, and "
        "`sudo journalctl -u caddy -n 30` shows what it was told."
    )
    return [
        *(Run(["ufw", "allow", f"{port}/tcp"]) for port in ports.WEB_PORTS if has_firewall),
        Run(["systemctl", "enable", "caddy"]),
        Run(["systemctl", "reload-or-restart", "caddy"]),
        Wait(f"the certificate of {name}", lambda: machine.has_certificate(name), advice),
    ]
