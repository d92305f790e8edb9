"""Makes the installed program available to the service's user and to `sudo`.

A program in a place such as /opt is used where it is. The service cannot read one in a home folder,
so that one is copied. The copy needs no network, and has exactly the packages of the original.
"""

import os
import re
import shlex
import stat
import sys
import sysconfig
from dataclasses import dataclass
from pathlib import Path

import chessdada
from chessdada.ops.install.machine import MARK, Machine, is_ours
from chessdada.ops.install.service import RUN_CHESSDADA
from chessdada.ops.install.steps import Run, Step, Write

# These are private, or the service sees empty ones in their place.
PRIVATE_FOLDERS = ("home", "root", "tmp", "var/tmp")
PYTHON = f"python{sys.version_info.major}.{sys.version_info.minor}"


@dataclass(frozen=True)
class Program:
    python: Path
    base_python: Path  # It differs from `python` in a virtual environment.
    site_packages: Path
    package: Path

    @classmethod
    def running(cls) -> "Program":
        return cls(
            Path(sys.executable),
            Path(sys.executable).resolve(),
            Path(sysconfig.get_path("purelib")).resolve(),
            Path(chessdada.__file__).parent.resolve(),
        )

    def problems(self, machine: Machine) -> list[str]:
        if self.package.parent != self.site_packages:
            cause = f"This program runs from {self.package.parent}, and is not installed."
        elif self._needs_a_copy(machine) and not self._python_for_a_copy(machine):
            cause = f"The service cannot use this program's Python, which is {self.base_python}."
        elif self._needs_a_copy(machine) and self.package.is_relative_to(machine.program_copy):
            cause = f"The service cannot read {machine.program_copy}, where its copy would go."
        else:
            return []
        return [
            f"{cause} In ChessDada's folder, run `sudo /usr/bin/python3 -m venv /opt/chessdada` "
            "and `sudo /opt/chessdada/bin/pip install .`, and then use "
            "`sudo /opt/chessdada/bin/chessdada install`."
        ]

    def python_in_service(self, machine: Machine) -> Path:
        return machine.program_copy / "bin/python" if self._needs_a_copy(machine) else self.python

    def steps(self, machine: Machine) -> list[Step]:
        """Return the steps that copy the program if need be, and put it on the `PATH`."""
        steps: list[Step] = []
        if self._needs_a_copy(machine) and (base := self._python_for_a_copy(machine)):
            copy = machine.program_copy
            packages = copy / "lib" / PYTHON / "site-packages"
            steps += [
                Run([base, "-m", "venv", "--clear", "--without-pip", copy]),
                Run(["cp", "-RLT", "--preserve=timestamps", self.site_packages, packages]),
                Run(["chmod", "-R", "a+rX", copy]),
            ]
        # A command that pip or pipx has put there is left alone. It finds the site as ours does.
        if is_ours(machine.launcher) or not machine.launcher.exists():
            steps.append(Write(machine.launcher, self._launcher(machine), 0o755))
        return steps

    def _launcher(self, machine: Machine) -> str:
        original, run = shlex.quote(str(self.python)), f'{" ".join(RUN_CHESSDADA)} "$@"'
        lines = ["#!/bin/sh", MARK]
        if self._needs_a_copy(machine):
            lines += [
                "# The service runs a copy. A new version comes from the original.",
                f'[ "$1" = install ] && [ -x {original} ] && exec {original} {run}',
            ]
        return "\n".join([*lines, f"exec {self.python_in_service(machine)} {run}\n"])

    def _needs_a_copy(self, machine: Machine) -> bool:
        needed = (self.python, self.base_python, self.package)
        return not all(_suits_the_service(machine, path) for path in needed)

    def _python_for_a_copy(self, machine: Machine) -> Path | None:
        choices = (self.base_python, machine.root / "usr/bin" / PYTHON)
        return next((each for each in choices if _suits_the_service(machine, each)), None)


def _suits_the_service(machine: Machine, path: Path) -> bool:
    """Return whether every user can reach a path, and a unit can name it without quotes."""
    if not path.exists() or not re.fullmatch(r"[\w./+-]+", os.fspath(path), re.ASCII):
        return False
    if any(path.is_relative_to(machine.root / folder) for folder in PRIVATE_FOLDERS):
        return False
    on_the_way = [each for each in (path, *path.parents) if machine.root in each.parents]
    return all(each.stat().st_mode & stat.S_IXOTH for each in on_the_way)
