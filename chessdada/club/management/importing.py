"""What the commands that import a file have in common."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from django.core.management.base import CommandError, CommandParser

from chessdada.db import pacing
from chessdada.db.commands import SiteCommand
from chessdada.refusal import Refusal

Part = TypeVar("Part")


class ImportCommand(SiteCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--preview", action="store_true", help="Check it, and change nothing.")

    @contextmanager
    def checking(self, file: Path) -> Iterator[bytes]:
        """Give a block the file's bytes. If it refuses them, say that nothing was imported."""
        try:
            saved = file.read_bytes()
        except OSError as error:
            raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
        try:
            yield saved
        except Refusal as refusal:
            raise CommandError(f"Nothing was imported from {file}.\n{refusal.message}") from None

    def with_progress(
        self, parts: Iterable[Part], total: int, size: Callable[[Part], int]
    ) -> Iterator[Part]:
        """Yield an import's parts. A long import rests between them, and says how far it is."""
        if total <= pacing.MAX_ALL_OR_NOTHING:
            yield from parts
            return
        done = 0
        for part in pacing.with_rests(parts):
            yield part
            done += size(part)
            self.stderr.write(f"{done:,} of {total:,} rows are done.", style_func=str)
