"""The `import_players` command."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from chessdada.club import audience, slips_file
from chessdada.club.management.importing import ImportCommand, pairs
from chessdada.club.questions import THE_ONLY_ONE
from chessdada.club.roster import enrolling, reading
from chessdada.club.roster.asking import SOMEONE_NEW
from chessdada.club.roster.layout import ROSTER
from chessdada.club.roster.plan import Plan
from chessdada.club.roster.planning import Planner
from chessdada.club.slips import Slip
from chessdada.files import lists
from chessdada.files.problems import refuse_any
from chessdada.players.groups import authority, groups
from chessdada.players.models import Player
from chessdada.web import previews
from ratings.corrections import CONSOLE


class Command(ImportCommand):
    """Imports a roster. It writes the passwords out first, so no account is left without one."""

    help = "Makes accounts and groups from a list of people, as CSV, a workbook or TRF."
    kind = ROSTER

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--slips",
            type=Path,
            metavar="PAGE.html",
            help="Write the passwords to this new printable page, not to the screen.",
        )
        parser.add_argument(
            "--group",
            metavar="NAME",
            help="The group of lines that have none, whatever titles and sheets are called.",
        )
        for name, value, help in (
            (
                "--same",
                "LINE=USERNAME",
                "This line is that account. “all” takes each line's only one.",
            ),
            ("--new", "LINE", "This line is someone new, or “all” that are in doubt are."),
            ("--move-from", "GROUP", "Those who join another group leave this one."),
            (
                "--rejoined",
                "LINE",
                "Import this line, although an account with its name was erased.",
            ),
            ("--skip", "LINE", "Leave this line out."),
        ):
            self.add_repeatable(parser, name, value, help)

    def handle(self, *, file: Path, preview: bool, slips: Path | None, **options: Any) -> None:
        with self.checking(file) as saved:
            found = lists.read(saved, self.kind, choices := self.choices(options))
            said, group = self.guesses(found, choices), options["group"]
            refuse_any(each for each in found.problems if not each.place)
            default = groups.checked_name(group) if group else ""
            roster = reading.read(found.records, default, uses_titles=group is None)
            planner = Planner(roster.members, authority.CONSOLE, named=_named(options))
            plan = planner.plan(_answers(options), rejoined=list(map(str, options["rejoined"])))
            asked = (each.as_problem() for each in plan.unanswered)
            refuse_any([*found.problems, *roster.problems, *plan.problems, *asked])
        leaving = set(map(groups.key_of, options["move_from"]))
        plan.move_out_of([name for name in plan.former_groups if groups.key_of(name) in leaving])
        said += [*roster.notes, *plan.notes_on_namesakes(), *plan.notes(), *map(str, plan.left_out)]
        for guess in (question for question in plan.questions if not question.answer):
            who = "someone new" if guess.default == SOMEONE_NEW else guess.default
            said.append(f"{guess.place}: {guess.text} It is taken for {who}. {guess.option}")
        if plan.new_groups:
            said.append(f"New groups: {', '.join(plan.new_groups)}.")
        self._say_first(said)
        if preview or not plan.rows:
            self._say_first(f"{member.name:20}  {_details(member)}" for member in plan.newcomers)
            self.stdout.write(f"Players to import: {len(plan.newcomers)}. Nothing changed.")
            return
        if slips and plan.newcomers:
            self._enrol_to_page(plan, slips, previews.fingerprint(saved))
        else:
            self._enrol_to_screen(plan)
        if notice := audience.closing_notice():
            self.stdout.write(notice)

    def _say_first(self, lines: Iterable[str]) -> None:
        """Write lines out, before anything is imported, and stop if that cannot be done."""
        try:
            for line in lines:
                self.stdout.write(line.rstrip())
            self.stdout.flush()
        except OSError as error:
            cause = f"The output cannot be written: {error.strerror}."
            raise CommandError(f"Nothing was imported. {cause}") from None

    def _enrol(self, plan: Plan, slips: list[Slip]) -> None:
        parts = enrolling.enrol(plan, slips, CONSOLE)
        list(self.with_progress(parts, len(plan.rows), len))

    def _enrol_to_screen(self, plan: Plan) -> None:
        slips = enrolling.slips_for(plan)
        self._say_first(
            f"{slip.name:20}  {slip.password:22}  {_details(member)}"
            for member, slip in zip(plan.newcomers, slips, strict=True)
        )
        self._enrol(plan, slips)
        self.stdout.write(f"Players imported: {len(slips)}. Passwords are shown only this once.")

    def _enrol_to_page(self, plan: Plan, path: Path, roster: str) -> None:
        """Write the page and import. After an interruption, use the page that is already there."""
        slips = enrolling.slips_for(plan)
        try:
            earlier = slips_file.passwords_in(path, roster)
            if all(slip.name in earlier for slip in slips):
                slips = [replace(slip, password=earlier[slip.name]) for slip in slips]
            else:
                slips_file.write(path, slips, roster)
        except OSError as error:
            raise CommandError(f"Nothing was imported. {path}: {error.strerror}.") from None
        try:
            self._enrol(plan, slips)
        except BaseException:
            if earlier or Player.objects.named(slips[0].name).filter(has_slip_password=True):
                self.stderr.write(f"Keep {path}, and run the same command again to finish.")
            else:
                path.unlink()
            raise
        self.stdout.write(f"Players imported: {len(slips)}. Print {path}, then delete it.")


def _named(options: dict[str, Any]) -> dict[str, str]:
    return pairs([each for each in options["same"] if "=" in each], "--same LINE=USERNAME")


def _answers(options: dict[str, Any]) -> dict[str, str]:
    bare = {each: THE_ONLY_ONE for each in options["same"] if "=" not in each}
    return bare | _named(options) | dict.fromkeys(options["new"], SOMEONE_NEW)


def _details(member: reading.Member) -> str:
    rated = f"rated {member.rating}, games: {member.games}" if member.rating else ""
    return "  ".join(filter(None, (member.full_name, member.group, rated, member.email)))
