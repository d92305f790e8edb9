"""The `backup` command."""

import sqlite3
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from chessdada.db.commands import SiteCommand
from chessdada.ops import backups


class Command(SiteCommand):
    help = "Saves the whole site to one new file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        if file.exists():
            raise CommandError(f"{file} exists, and a backup replaces nothing. Choose a new name.")
        try:
            backups.back_up(file)
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise CommandError(f"{file} cannot be written: {cause}.") from None
        self.stdout.write(f"Saved {file}. It holds the secret key, so keep it private.")
