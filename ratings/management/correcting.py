"""What the commands that correct ratings have in common."""

from typing import Any

from django.core.management.base import CommandParser

from chessdada.db.commands import SiteCommand
from ratings.corrections import CONSOLE, Correction, Grounds


class CorrectingCommand(SiteCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--reason", required=True, help="Only admins see this.")
        parser.add_argument("--note", default="", help="Everyone sees this in the history.")

    def correct(self, correction: Correction, options: dict[str, Any], if_a_repeat: str) -> None:
        entries = correction.apply(Grounds(CONSOLE, options["reason"], options["note"]))
        for each in entries:
            self.stdout.write(f"{each.player}: {each.before} to {each.after} ({each.change:+}).")
        if not entries:
            self.stdout.write(f"{if_a_repeat} Nothing changed.")
