"""Lets a command that runs as the site's user read and write the files that root has named.

That user cannot enter the operator's home folder. So the command works on copies in a private
folder, and each file that it makes there is then delivered to the place that was named.
"""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from django.core.management import CommandError

from chessdada.ops import disk
from chessdada.ops.install.machine import USER, Machine


@dataclass
class Loan:
    folder: Path
    names: dict[Path, str]

    def renamed(self, argument: str) -> str:
        """Return an argument, with any file in it changed to its name in the private folder."""
        is_option = argument.startswith("--")
        option, equals, value = argument.partition("=") if is_option else ("", "", argument)
        return option + equals + self.names.get(Path(value), value)


@contextmanager
def lending(machine: Machine, files: list[Path]) -> Iterator[Loan]:
    # /tmp is often in memory, and a backup can be large.
    loan = Loan(Path(tempfile.mkdtemp(prefix="chessdada-", dir=machine.root / "var/tmp")), {})
    for file in dict.fromkeys(files):
        name = file.name
        while name in loan.names.values() or name.startswith("-"):
            name = f"_{name}"
        loan.names[file] = name
    new = [file for file in loan.names if not file.exists()]
    try:
        for file in loan.names.keys() - new:
            with file.open("rb") as source, (loan.folder / loan.names[file]).open("xb") as copy:
                shutil.copyfileobj(source, copy)
        machine.run(["chown", "-R", f"{USER}:", loan.folder])
    except BaseException:
        shutil.rmtree(loan.folder)
        raise
    try:
        yield loan
    finally:
        # A command that failed may have written passwords that are in use, so deliver those too.
        for file in new:
            if (made := loan.folder / loan.names[file]).exists():
                _deliver(made, file)
        shutil.rmtree(loan.folder)


def _deliver(made: Path, file: Path) -> None:
    """Copy a new file to its place, as the private file of whoever typed `sudo`."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        # The site's user owns the folder, so root must not follow a link that it finds there.
        with os.fdopen(os.open(made, os.O_RDONLY | os.O_NOFOLLOW), "rb") as source:
            _copy_to_new_file(source, file)
    except OSError as error:
        raise CommandError(
            f"{file} cannot be written: {error.strerror}. The file is at {made} instead."
        ) from None
    print(f"The file is at {file.absolute()}")


def _copy_to_new_file(source: BinaryIO, file: Path) -> None:
    descriptor = os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    try:
        with os.fdopen(descriptor, "wb") as copy:
            shutil.copyfileobj(source, copy)
            with suppress(KeyError, PermissionError):  # Root typed it, or the disk has no owners.
                os.fchown(descriptor, int(os.environ["SUDO_UID"]), int(os.environ["SUDO_GID"]))
        disk.flush(file)
    except BaseException:
        file.unlink()
        raise
