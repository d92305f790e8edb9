"""The `install` command. `chessdada.cli` runs it without Django's settings."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from chessdada import VERSION
from chessdada.ops.install import plan
from chessdada.ops.install.machine import Machine
from chessdada.ops.install.program import Program


class Command(BaseCommand):
    help = "Puts the site on the internet with HTTPS, from a Debian or Ubuntu server."
    requires_system_checks = []

    def __init__(self, machine: Machine | None = None, program: Program | None = None) -> None:
        super().__init__()
        self.machine = machine or Machine()
        self.program = program or Program.running()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "name",
            nargs="?",
            help="The site's name, such as chess.example.org. An installed site keeps its name.",
        )
        parser.add_argument(
            "--dry-run",
            action="store_true",
            help="Print all that would be written and run, and change nothing.",
        )
        parser.add_argument(
            "--skip-name-check",
            action="store_true",
            help="Go on although the name seems to point at another server.",
        )

    def handle(self, *, name: str | None, dry_run: bool, skip_name_check: bool, **_: Any) -> None:
        try:
            planned = plan.make(self.machine, self.program, name, checks_name=not skip_name_check)
        except OSError as error:
            raise CommandError(f"This server cannot be checked: {error}.") from None
        if planned.former_name not in (None, planned.name):
            self.stdout.write(
                f"The site moves from {planned.former_name} to {planned.name}, with all its data. "
                "The old address stops working, and members sign in again at the new one."
            )
        if dry_run:
            self._describe(planned)
        else:
            self._carry_out(planned)

    def _describe(self, planned: plan.Plan) -> None:
        for step in planned.steps:
            self.stdout.write("\n    ".join([step.summary(), *step.details()]))
        self.stdout.write("This was a dry run, so nothing was changed.")

    def _carry_out(self, planned: plan.Plan) -> None:
        for step in planned.steps:
            self.stdout.write(step.summary())
            self.stdout.flush()
            try:
                step.take(self.machine)
            except (CommandError, OSError) as error:
                raise CommandError(
                    f"{error}\nThe installation is not finished. When you have put this right, run "
                    "the same command again."
                ) from None
        self.stdout.write(f"ChessDada {VERSION} is running at https://{planned.name}")
