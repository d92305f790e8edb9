"""What the commands that import a file have in common."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from django.core.management.base import CommandError, CommandParser

from chessdada.db import pacing
from chessdada.db.commands import SiteCommand
from chessdada.files import headings, lists
from chessdada.files.headings import Meaning
from chessdada.files.layout import Choices, Kind
from chessdada.files.lists import Reading
from chessdada.files.problems import first_of
from chessdada.files.sheets import quoted
from chessdada.refusal import BadMessage, Refusal

Part = TypeVar("Part")


class ImportCommand(SiteCommand):
    kind: Kind

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--preview", action="store_true", help="Check it, and change nothing.")
        parser.add_argument(
            "--encoding", default="", help="Such as windows-1250, if the guess is wrong."
        )
        self.add_repeatable(parser, "--sheet", "NAME", "Read this sheet of a workbook, or “all”.")
        about = f"Say what a column holds, by its heading or its number: {self._meanings()}."
        self.add_repeatable(parser, "--column", "HEADING=MEANING", about)

    def _meanings(self) -> str:
        return ", ".join(each.name.lower() for each in (*self.kind.meanings, Meaning.NOTHING))

    def add_repeatable(self, parser: CommandParser, name: str, value: str, help: str) -> None:
        parser.add_argument(name, action="append", default=[], metavar=value, help=help)

    def choices(self, options: dict[str, Any]) -> Choices:
        columns = {}
        for label, name in pairs(options["column"], "--column HEADING=MEANING").items():
            if (meaning := headings.named(name, self.kind.meanings)) is None:
                raise BadMessage(
                    f"A column cannot be {quoted(name)}. It can be {self._meanings()}."
                )
            columns[label] = meaning
        return Choices(options["encoding"], options["sheet"], columns, left_out=options["skip"])

    def guesses(self, reading: Reading, choices: Choices) -> list[str]:
        """Return what was guessed about a file. It refuses a `--column` that names no column."""
        if unused := lists.unused_choices(reading, choices):
            there = ", ".join(quoted(column.label) for column in reading.columns) or "none"
            raise BadMessage(
                f"There is no column called {quoted(unused[0])}. The file has {there}."
            )
        said = [f"The file was read as {reading.read_as}."]
        said += [
            f"So it has {each.words}."
            for each in reading.readings
            if each.encoding == reading.encoding
        ]
        if sheets := [quoted(name) for name, is_read in reading.sheets.items() if is_read]:
            said.append(f"Sheets: {', '.join(sheets)}. Choose others with --sheet.")
        read = [each for each in reading.columns if each.meaning is not Meaning.NOTHING]
        if meanings := [f"{each.label}={each.meaning.name.lower()}" for each in read]:
            said.append(f"Columns: {', '.join(meanings)}.")
        return [" ".join(said), *first_of(reading.notes)]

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
        """Yield an import's parts. A long import says how far it is."""
        if total <= pacing.MAX_ALL_OR_NOTHING:
            yield from parts
            return
        done = 0
        for part in parts:
            yield part
            done += size(part)
            if pacing.is_worth_telling(done, size(part), total):
                self.stderr.write(f"{done:,} of {total:,} rows are done.", style_func=str)


def pairs(given: list[str], form: str) -> dict[str, str]:
    """Split each value of an option such as `--column Kind=name`."""
    for each in given:
        if not all(each.rpartition("=")):
            raise BadMessage(f"{quoted(each)} is not of the form {form}.")
    return {each.rpartition("=")[0].strip(): each.rpartition("=")[2].strip() for each in given}
