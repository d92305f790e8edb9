"""The `import_players` command."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.template.loader import render_to_string

from chessdada.club.roster import enrolling, reading
from chessdada.db.commands import SiteCommand
from chessdada.players.models import Club
from chessdada.refusal import Refusal
from ratings.corrections import CONSOLE

STYLES = Path(__file__).parents[2] / "static" / "club" / "slips.css"


class Command(SiteCommand):
    help = "Makes accounts from a CSV file of names, with any emails, ratings and earlier games."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--preview", action="store_true", help="Check it, and change nothing.")
        parser.add_argument(
            "--slips",
            type=Path,
            metavar="PAGE.html",
            help="Write the passwords to this new printable page, not to the screen.",
        )

    def handle(self, *, file: Path, preview: bool, slips: Path | None, **options: Any) -> None:
        roster = _read(file)
        plan = enrolling.plan(roster.members)
        if preview:
            self.stdout.write(f"The file was read as {roster.encoding}.")
        for note in (*roster.notes, *plan.left_alone):
            self.stdout.write(note)
        if preview or not plan.newcomers:
            for member in plan.newcomers:
                self.stdout.write(f"{member.name:20}  {_details(member)}".rstrip())
            self.stdout.write(f"Players to import: {len(plan.newcomers)}. Nothing changed.")
        elif slips:
            self._enrol_to_page(plan.newcomers, slips)
        else:
            self._enrol_to_screen(plan.newcomers)

    def _enrol_to_screen(self, newcomers: list[reading.Member]) -> None:
        for slip in enrolling.enrol(newcomers, CONSOLE):
            line = f"{slip.member.name:20}  {slip.password:22}  {_details(slip.member)}"
            self.stdout.write(line.rstrip())
        self.stdout.write(
            f"Players imported: {len(newcomers)}. Passwords are shown only this once."
        )

    def _enrol_to_page(self, newcomers: list[reading.Member], path: Path) -> None:
        context = {"club": Club.current(), "site": settings.PUBLIC_URL, "css": STYLES.read_text()}
        with _new_private_file(path) as page:
            slips = enrolling.enrol(newcomers, CONSOLE)
            page.write(render_to_string("admin/club/slips_file.html", context | {"slips": slips}))
        self.stdout.write(f"Players imported: {len(slips)}. Print {path}, then delete it.")


def _read(file: Path) -> reading.Roster:
    try:
        return reading.read(file.read_bytes())
    except OSError as error:
        raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
    except Refusal as refusal:
        raise CommandError(f"Nothing was imported from {file}.\n{refusal.message}") from None


def _details(member: reading.Member) -> str:
    rated = f"rated {member.rating}, games: {member.games}" if member.rating else ""
    return f"{rated}  {member.email}".strip()


@contextmanager
def _new_private_file(path: Path) -> Iterator[TextIO]:
    """Create a file that only its owner can read, and remove it if the block fails.

    It is opened before any account is made, so that a bad path cannot lose their passwords.
    """
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except OSError as error:
        raise CommandError(f"Nothing was imported. {path}: {error.strerror}.") from None
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            yield file
    except BaseException:
        path.unlink()
        raise
