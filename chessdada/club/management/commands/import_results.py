"""The `import_results` command."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from chessdada.club.management.importing import ImportCommand, pairs
from chessdada.club.questions import THE_REST
from chessdada.club.results import checking, players, reading, summary
from chessdada.club.results.dating import Dating
from chessdada.club.results.layout import RESULTS
from chessdada.club.results.repeat_questions import ANOTHER_GAME, CORRECTED, SAME_GAME
from chessdada.files.dates import ORDERS
from chessdada.files.problems import first_of, refuse_any
from chessdada.players.groups import authority
from chessdada.players.names.shown_names import ShownNames
from ratings.recorded import Batch


class Command(ImportCommand):
    help = "Rates games that were played on real boards, from a table, TRF or PGN."
    kind = RESULTS

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--date", default="", help="The day of games that have no date of their own."
        )
        parser.add_argument(
            "--dates", choices=ORDERS, help="Whether 03/04/2025 has its day or its month first."
        )
        for name, value, help in (
            ("--player", "NAME=USERNAME", "Who this name is, on every line."),
            ("--white", "LINE=USERNAME", "Who had White on this line."),
            ("--black", "LINE=USERNAME", "Who had Black on this line."),
            (
                "--again",
                "LINE",
                "This line is another game than the one that it is like, or “all” are.",
            ),
            ("--correct", "LINE", "This line replaces the recorded game that it is like."),
            ("--skip", "LINE", "Leave out this line, or all likely “repeats”, or “unknown” names."),
        ):
            self.add_repeatable(parser, name, value, help)

    def handle(self, *, file: Path, preview: bool, **options: Any) -> None:
        with self.checking(file) as saved:
            found, written = reading.read(saved, choices := self.choices(options))
            said = self.guesses(found, choices)
            refuse_any(each for each in found.problems if not each.place)
            dating = Dating(options["dates"], options["date"])
            checked = checking.check(written, authority.CONSOLE, dating, _answers(options))
            refuse_any([*found.problems, *checked.obstacles()])
        outcome = (batch := Batch(checked.games, checked.replaced)).preview()
        if dating.chosen and not (dating.undated or dating.titled):
            said.append("Every game has a date of its own, so --date is not used.")
        names = ShownNames(authority.CONSOLE)
        said += [*first_of(checked.notes), *summary.notes(outcome, checked.known, names)]
        for note in said:
            self.stdout.write(note)
        for change in summary.changes(outcome.all_entries, names):
            figures = (
                f"{change.before} -> {change.after} ({change.points:+}), games: {change.games}"
            )
            self.stdout.write(f"{change.player.username:20}  {figures}")
        if preview or not outcome.added:
            self.stdout.write(f"Games to record: {len(outcome.added)}. Nothing changed.")
            return
        parts = self.with_progress(batch.apply(by=None), len(batch), lambda part: part.size)
        self.stdout.write(f"Games recorded: {sum(len(part.added) for part in parts)}.")


def _answers(options: dict[str, Any]) -> dict[str, str]:
    answers = {
        players.key_of(players.name_in(name)): handle
        for name, handle in pairs(options["player"], "--player NAME=USERNAME").items()
    }
    for side in ("white", "black"):
        lines = pairs(options[side], f"--{side} LINE=USERNAME")
        answers |= {f"{line}:{side}": handle for line, handle in lines.items()}
    if "unknown" in options["skip"]:
        answers[f"{THE_REST}:names"] = players.LEAVE_OUT
    if "repeats" in options["skip"]:
        answers[f"{THE_REST}:games"] = SAME_GAME
    for line in options["again"]:
        answers[f"{THE_REST}:games" if line == THE_REST else f"{line}:game"] = ANOTHER_GAME
    return answers | {f"{line}:game": CORRECTED for line in options["correct"]}
