"""The `audit_ratings` command."""

from typing import Any

from django.core.management.base import CommandError

from chessdada.players.models import Player
from chessdada.wire.commands import SiteCommand
from chessdada.wire.snapshot import snapshot
from games.models import Game
from ratings import audit
from ratings.models import Entry


class Command(SiteCommand):
    help = "Checks every rating against the ledger, and the ledger against the games."

    def handle(self, **_: Any) -> None:
        found = 0
        with snapshot():
            for fault in audit.faults():
                found += 1
                self.stdout.write(fault)
            players, games, entries = (model.objects.count() for model in (Player, Game, Entry))
        checked = f"players: {players}, games: {games}, entries: {entries}"
        if found:
            raise CommandError(f"The audit failed (faults: {found}, {checked}).")
        self.stdout.write(f"The ledger is sound ({checked}).")
