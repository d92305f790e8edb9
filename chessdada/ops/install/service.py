"""Writes the systemd unit that runs the site, and reads it back."""

import re
from pathlib import Path

from chessdada.ops.install.machine import AS_THE_SITES_USER, MARK, USER, Machine, text_of

NAME = "chessdada"
# With -I, neither the current folder nor PYTHONPATH can put other code in the program's place.
RUN_CHESSDADA = ("-I", "-m", "chessdada")


def unit(machine: Machine, python: Path, port: int, writable: list[Path]) -> str:
    return f"""\
{MARK}
# To change the service, run `sudo systemctl edit {NAME}`. Those changes are kept.

[Unit]
Description=ChessDada
Wants=network-online.target
After=network-online.target

[Service]
User={USER}
EnvironmentFile={machine.environment_file}
ExecStart={python} {" ".join(RUN_CHESSDADA)} serve --port {port}
SyslogIdentifier={NAME}
Restart=always
RestartSec=2
LimitNOFILE=65536
ProtectSystem=strict
ReadWritePaths={" ".join(map(_quoted, writable))}
PrivateTmp=true
NoNewPrivileges=true

[Install]
WantedBy=multi-user.target
"""


def port(machine: Machine) -> int | None:
    """Return the port of the service that is installed, if its unit names one."""
    found = re.search(r"^ExecStart=.* --port (\d+)", text_of(machine.unit), re.MULTILINE)
    return int(found[1]) if found else None


def python(machine: Machine) -> Path:
    """Return the interpreter that the installed service runs on."""
    return Path(text_of(machine.unit).partition("\nExecStart=")[2].split()[0])


def site_command(python: Path, *arguments: str) -> list[str | Path]:
    """Return the command line that runs one of our commands as the site's user."""
    return [*AS_THE_SITES_USER, python, *RUN_CHESSDADA, *arguments]


def _quoted(folder: Path) -> str:
    """Quote a folder for systemd. The hyphen lets the site start while a backup disk is missing."""
    escaped = re.sub(r'["\\]', r"\\\g<0>", str(folder)).replace("%", "%%")
    return f'"-{escaped}"'
