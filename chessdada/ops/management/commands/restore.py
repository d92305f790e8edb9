"""The `restore` command."""

import os
import sqlite3
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser

from chessdada.db.commands import SiteCommand
from chessdada.ops import storage
from chessdada.ops.backups import restoring
from chessdada.players.models import Player
from games.models import Game
from ratings.models import Entry


class Command(SiteCommand):
    help = "Fills a new site, on SQLite or PostgreSQL, from a backup."
    needs_a_site = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        with storage.site_lock():
            call_command("migrate", verbosity=0)
            try:
                key = restoring.restore(file)
            except (OSError, sqlite3.Error) as error:
                cause = getattr(error, "strerror", None) or error
                raise CommandError(f"{file} cannot be restored: {cause}.") from None
        players, games, entries = (model.objects.count() for model in (Player, Game, Entry))
        self.stdout.write(f"Restored (players: {players}, games: {games}, entries: {entries}).")
        if key and key != settings.SECRET_KEY and os.environ.get("CHESSDADA_SECRET_KEY"):
            self.stderr.write(
                "CHESSDADA_SECRET_KEY is not the backup's key, so guests would be signed out for "
                f"good. Set it to the key that is now in {settings.DATA_DIR / 'secret_key'}."
            )
