"""The `demo` command."""

import logging
import secrets
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser
from django.db import connection

from chessdada.db.commands import SiteCommand
from chessdada.ops import server
from chessdada.ops.demo import daily, folder, season
from chessdada.ops.demo.club import ADMIN
from chessdada.players.models import Player
from ratings import audit


class Command(SiteCommand):
    help = "Serves a made-up club with months of games, from a temporary data folder of its own."
    needs_a_site = False

    def add_arguments(self, parser: CommandParser) -> None:
        server.add_address_options(parser)
        parser.add_argument(
            "--games", type=int, default=season.GAMES, help="Everyday games. Fewer start sooner."
        )

    def handle(self, *, host: str, port: int, games: int, **_: Any) -> None:
        if Path(connection.settings_dict["NAME"]).parent != folder.made:
            raise CommandError("Run it as `chessdada demo`, which keeps it out of your own site.")
        if not 0 <= games <= season.MAX_GAMES:
            raise CommandError(f"--games is from 0 to {season.MAX_GAMES}, not {games}.")
        server.listen(host, port).close()  # Say now, and not after the wait, if the port is taken.
        # Cookies ignore the port, so the usual name would sign a guest out of the real site.
        settings.SESSION_COOKIE_NAME = "demo_sessionid"
        try:
            password = self._build(games)
        except KeyboardInterrupt:
            raise CommandError("Stopped before the demo was ready.") from None
        self.stdout.write(f"Sign in at /admin/ as {ADMIN}, with the password {password}")
        self.stdout.write("Everything here is made up, and is deleted when the demo stops.")
        server.serve(host, port)

    def _build(self, games: int) -> str:
        """Fill the site with the demo's club, and return its admin's password."""
        self.stdout.write(f"Playing {season.DAYS} days of club games.")
        self.stdout.flush()
        call_command("migrate", verbosity=0)
        logging.disable(logging.INFO)  # Or each game's end would be a line.
        season.play(games)
        logging.disable(logging.NOTSET)
        self.stdout.write(str(audit.run()))
        password = secrets.token_hex(6)
        daily.start(Player.objects.create_superuser(ADMIN, password))
        return password
