"""The kinds of step in an installation. Each can describe itself for a dry run."""

import difflib
import shlex
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from django.core.management import CommandError

from chessdada.ops import disk
from chessdada.ops.install.machine import Arguments, Machine, text_of


class Step(Protocol):
    def summary(self) -> str:
        """Return the line that the operator sees when the step is taken."""

    def details(self) -> list[str]:
        """Return the further lines that a dry run shows."""

    def take(self, machine: Machine) -> None:
        """Make the change, or raise a `CommandError` or an `OSError`."""


@dataclass
class Run:
    command: Arguments
    variables: Mapping[str, str] = field(default_factory=dict)

    def summary(self) -> str:
        return f"Run {shlex.join(map(str, self.command))}"

    def details(self) -> list[str]:
        return []

    def take(self, machine: Machine) -> None:
        if machine.run(self.command, self.variables, machine.root):
            raise CommandError("The last command failed, and its own message is above.")


@dataclass
class Write:
    file: Path
    text: str
    mode: int = 0o644

    def summary(self) -> str:
        return f"Write {self.file}"

    def details(self) -> list[str]:
        """Return only the lines that change, since the operator's own may hold passwords."""
        changes = difflib.ndiff(text_of(self.file).splitlines(), self.text.splitlines())
        return [line.rstrip() for line in changes if line[0] in "+-"] or ["It stays as it is."]

    def take(self, machine: Machine) -> None:
        if not self.file.parent.exists():
            self.file.parent.mkdir(parents=True)
            self.file.parent.chmod(0o755)
        draft = self.file.with_name(f".{self.file.name}.new")
        draft.touch(0o600)
        draft.write_bytes(self.text.encode(errors="surrogateescape"))
        draft.chmod(self.mode)
        disk.replace(draft, self.file)


@dataclass
class Wait:
    what: str
    is_ready: Callable[[], bool]
    advice: str

    def summary(self) -> str:
        return f"Wait for {self.what}"

    def details(self) -> list[str]:
        return []

    def take(self, machine: Machine) -> None:
        if not machine.wait_until(self.is_ready):
            raise CommandError(self.advice)
