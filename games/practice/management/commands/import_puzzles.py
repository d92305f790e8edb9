"""Defines the `import_puzzles` command."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from tqdm import tqdm

from chessdada.db.commands import SiteCommand
from chessdada.refusal import Refusal
from games.practice.models import Puzzle
from games.practice.puzzles import reading, stock

BATCH_SIZE = 100  # This is small, because live games' moves wait while a batch is stored.
MAX_BAD_FIRST_LINES = 50


class Command(SiteCommand):
    """Imports a file of puzzles in batches, and reports each line that it skips."""

    help = "Adds the puzzles of a Lichess puzzle CSV, plain or .zst. It is safe during play."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        self._read = self._added = self._skipped = 0
        try:
            with file.open("rb") as opened:
                self._import(opened, file.stat().st_size)
        except OSError as error:
            raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
        except Refusal as refusal:
            raise CommandError(f"{file}: {refusal.message}\n{self._totals()}") from None
        except KeyboardInterrupt:
            raise CommandError(f"Stopped. Run it again for the rest.\n{self._totals()}") from None
        if not self._read:
            raise CommandError(f"{file} has no puzzles. Each needs a FEN, Moves and a Rating.")
        self.stdout.write(self._totals())

    def _import(self, file: io.BufferedReader, size: int) -> None:
        # With `disable=None`, only a terminal gets a bar.
        with tqdm(total=size, unit="B", unit_scale=True, disable=None, leave=False) as bar:
            for batch in self._batches(file):
                self._added += stock.add(batch)
                self._read += len(batch)
                if not file.closed and file.seekable():
                    bar.update(file.tell() - bar.n)

    def _batches(self, file: io.BufferedReader) -> Iterator[list[Puzzle]]:
        """Yield the file's puzzles in batches. Give up early if it starts with only bad lines."""
        batch = []
        for found in reading.puzzles(file):
            if isinstance(found, Puzzle):
                batch.append(found)
            else:
                self._skipped += 1
                with tqdm.external_write_mode():
                    self.stderr.write(f"Skipped line {found.line}: {found.cause}")
            if len(batch) == BATCH_SIZE:
                yield batch
                batch = []
            if self._skipped == MAX_BAD_FIRST_LINES and not (self._read or batch):
                return
        yield batch

    def _totals(self) -> str:
        return (
            f"Puzzles imported: {self._added}. Already here: {self._read - self._added}. "
            f"Lines skipped: {self._skipped}."
        )
