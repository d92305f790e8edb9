"""The `import_results` command."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from chessdada.club.management.importing import ImportCommand
from chessdada.club.results import checking, reading, summary
from chessdada.files.dates import ORDERS, Order
from chessdada.players import authority
from ratings.recorded import Batch


class Command(ImportCommand):
    help = "Rates games that were played on real boards, from a table or from PGN."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--dates", choices=ORDERS, help="Whether 03/04/2025 has its day or its month first."
        )

    def handle(self, *, file: Path, preview: bool, dates: Order | None, **options: Any) -> None:
        with self.checking(file) as saved:
            sheet = reading.read(saved)
            checked = checking.check(sheet.games, authority.CONSOLE, dates)
            checked.raise_any_faults()
        outcome = (batch := Batch(checked.games)).preview()
        if preview:
            self.stdout.write(f"The file was read as {sheet.read_as}.")
        for note in (*sheet.notes, *checked.notes, *summary.notes(outcome)):
            self.stdout.write(note)
        for change in summary.changes(outcome.entries):
            figures = (
                f"{change.before} -> {change.after} ({change.points:+}), games: {change.games}"
            )
            self.stdout.write(f"{change.player.username:20}  {figures}")
        if preview or not outcome.added:
            self.stdout.write(f"Games to record: {len(outcome.added)}. Nothing changed.")
            return
        parts = self.with_progress(batch.apply(by=None), len(batch), lambda part: part.size)
        self.stdout.write(f"Games recorded: {sum(len(part.added) for part in parts)}.")
