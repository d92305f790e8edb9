"""The `backup` command."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from chessdada.db import versions
from chessdada.db.commands import SiteCommand
from chessdada.ops.backups import saving


class Command(SiteCommand):
    help = "Saves the whole site to one new file. The site may be running."
    needs_a_site = False  # A site that has yet to be upgraded can be saved too.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        versions.refuse_newer()
        versions.refuse_empty()
        if file.exists():
            raise CommandError(f"{file} exists, and a backup replaces nothing. Choose a new name.")
        saving.back_up(file)
        self.stdout.write(
            f"Saved the site in {versions.name()} as {file}."
            " It holds the secret key, so keep it private."
        )
