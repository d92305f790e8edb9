"""Provides the base class of the commands that correct ratings."""

from typing import Any

from django.core.management.base import CommandParser

from chessdada.db.commands import SiteCommand
from ratings.corrections import CONSOLE, Correction, Grounds


class CorrectingCommand(SiteCommand):
    """A command that applies a correction, with a private reason and a public note."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--reason", required=True, help="Only admins see this.")
        parser.add_argument("--note", default="", help="Everyone sees this in the history.")

    def correct(self, correction: Correction, options: dict[str, Any], if_unchanged: str) -> None:
        """Apply a correction and print its entries, or print `if_unchanged` if it made none."""
        entries = correction.apply(Grounds(CONSOLE, options["reason"], options["note"]))
        for each in entries:
            self.stdout.write(f"{each.player}: {each.before} to {each.after} ({each.change:+}).")
        if not entries:
            self.stdout.write(f"{if_unchanged} Nothing changed.")
