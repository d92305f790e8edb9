"""The `adjust_rating` command."""

from typing import Any

from django.core.management.base import CommandParser

from chessdada.players import accounts
from chessdada.wire.commands import SiteCommand
from ratings import ledger


class Command(SiteCommand):
    help = "Sets a player's rating, as a new entry in the ledger."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("rating", type=int)
        parser.add_argument("--reason", required=True, help="Only admins see this.")
        parser.add_argument("--note", default="", help="Everyone sees this in the history.")

    def handle(self, *, name: str, rating: int, reason: str, note: str, **_: Any) -> None:
        player = accounts.find(name)
        entry = ledger.adjust_rating(player, rating, admin=ledger.CONSOLE, reason=reason, note=note)
        if entry is None:
            self.stdout.write(f"{player} is already rated {rating}. Nothing changed.")
        else:
            self.stdout.write(f"{player}: {entry.before} to {entry.after} ({entry.change:+}).")
