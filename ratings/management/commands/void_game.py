"""Defines the `void_game` command."""

from typing import Any

from django.core.management.base import CommandParser

from ratings.corrections import Void
from ratings.management.correcting import CorrectingCommand


class Command(CorrectingCommand):
    """Voids one or more games."""

    help = "Takes a game out of both players' ratings and counts, by new entries in the ledger."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("ids", nargs="+", metavar="id")
        super().add_arguments(parser)

    def handle(self, *, ids: list[str], **options: Any) -> None:
        self.correct(Void(*ids), options, f"Already void: {', '.join(ids)}.")
