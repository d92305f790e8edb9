"""The `import_players` command."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.template.loader import render_to_string

from chessdada.club import slips as printing
from chessdada.club.faults import BadLines
from chessdada.club.management.importing import ImportCommand
from chessdada.club.roster import enrolling, reading
from chessdada.club.roster.planning import Plan, Planner
from chessdada.players import authority
from chessdada.players.models import Club
from ratings.corrections import CONSOLE

STYLES = Path(__file__).parents[2] / "static" / "club" / "slips.css"


class Command(ImportCommand):
    help = "Makes accounts and groups from a list of people, as CSV or a workbook."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--slips",
            type=Path,
            metavar="PAGE.html",
            help="Write the passwords to this new printable page, not to the screen.",
        )

    def handle(self, *, file: Path, preview: bool, slips: Path | None, **options: Any) -> None:
        with self.checking(file) as saved:
            table = reading.table_of(saved)
            roster = reading.read(table)
            plan = Planner(roster.members, authority.CONSOLE).plan()
            if plan.questions:
                raise BadLines(list(map(str, plan.questions)))
        if preview:
            self.stdout.write(f"The file was read as {table.read_as}.")
        for note in (*roster.notes, *map(str, plan.known)):
            self.stdout.write(note)
        if plan.new_groups:
            self.stdout.write(f"New groups: {', '.join(plan.new_groups)}.")
        if preview or not (plan.newcomers or plan.updates):
            for member in plan.newcomers:
                self.stdout.write(f"{member.name:20}  {_details(member)}".rstrip())
            self.stdout.write(f"Players to import: {len(plan.newcomers)}. Nothing changed.")
        elif slips and plan.newcomers:
            self._enrol_to_page(plan, slips)
        else:
            self._enrol_to_screen(plan)

    def _enrol(self, plan: Plan) -> Iterator[printing.Slip]:
        parts, total = enrolling.enrol(plan, CONSOLE), len(plan.newcomers) + len(plan.updates)
        for part in self.with_progress(parts, total, lambda part: part.rows):
            yield from part.slips

    def _enrol_to_screen(self, plan: Plan) -> None:
        members = {member.name: member for member in plan.newcomers}
        for slip in self._enrol(plan):
            line = f"{slip.name:20}  {slip.password:22}  {_details(members[slip.name])}"
            self.stdout.write(line.rstrip())
        self.stdout.write(f"Players imported: {len(members)}. Passwords are shown only this once.")

    def _enrol_to_page(self, plan: Plan, path: Path) -> None:
        """Write the slips of whoever was imported, even if the import stops before its end."""
        slips: list[printing.Slip] = []
        with _new_private_file(path) as page:
            try:
                slips.extend(self._enrol(plan))
            finally:
                if slips:
                    page.write(_page(slips))
        self.stdout.write(f"Players imported: {len(slips)}. Print {path}, then delete it.")


def _details(member: reading.Member) -> str:
    rated = f"rated {member.rating}, games: {member.games}" if member.rating else ""
    return "  ".join(filter(None, (member.full_name, member.group, rated, member.email)))


def _page(slips: list[printing.Slip]) -> str:
    sheets = printing.as_html(slips, settings.PUBLIC_URL)
    context = {"club": Club.current(), "css": STYLES.read_text(), "sheets": sheets}
    return render_to_string("club/slips_file.html", context)


@contextmanager
def _new_private_file(path: Path) -> Iterator[TextIO]:
    """Create a file that only its owner can read, and remove it if nothing is written.

    It is opened before any account is made, so that a bad path cannot lose their passwords.
    """
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except OSError as error:
        raise CommandError(f"Nothing was imported. {path}: {error.strerror}.") from None
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            yield file
    finally:
        if not path.stat().st_size:
            path.unlink()
