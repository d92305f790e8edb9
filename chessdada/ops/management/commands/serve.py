"""The `serve` command."""

from typing import Any

from django.core.management.base import CommandParser

from chessdada.db.commands import SiteCommand
from chessdada.ops import server


class Command(SiteCommand):
    help = "Migrates the database, then serves pages, the API, sockets and timers."
    needs_a_site = False

    def add_arguments(self, parser: CommandParser) -> None:
        server.add_address_options(parser)
        parser.add_argument(
            "--workers", type=int, default=1, help="More need PostgreSQL and Redis."
        )

    def handle(self, *, host: str, port: int, workers: int, **_: Any) -> None:
        server.serve(host, port, workers)
