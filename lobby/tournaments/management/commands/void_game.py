"""Defines the `void_game` command."""

from typing import Any

from django.core.management.base import CommandParser

from chessdada.refusal import BadMessage
from lobby.tournaments import voiding
from lobby.tournaments.rules.crosstable import PLAYED
from ratings.management.correcting import CorrectingCommand

# A forfeit has its usual letter here, because `-+` and `--` would be taken for options.
SCORES = {**{each: each for each in PLAYED}, "1F-0F": "+-", "0F-1F": "-+", "0F-0F": "--"}


class Command(CorrectingCommand):
    """Voids one or more games."""

    help = "Takes a game out of both players' ratings and counts, by new entries in the ledger."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("ids", nargs="+", metavar="id")
        parser.add_argument(
            "--score",
            action="append",
            choices=SCORES,
            help="What a tournament's board scores instead. F marks a forfeit. "
            "Give it once for each tournament game, in the order of the ids.",
        )
        super().add_arguments(parser)

    def handle(self, *, ids: list[str], score: list[str] | None, **options: Any) -> None:
        boards, given = voiding.boards_of(ids), [SCORES[each] for each in score or []]
        void = voiding.VoidWithScores(dict(zip(boards, given, strict=False)), *ids)
        if len(given) > len(boards):
            raise BadMessage("Give --score only once for each game that is a tournament's.")
        for id, board in list(boards.items())[len(given) :]:
            if board.is_rated:
                raise BadMessage(
                    f"Game {id} is a tournament's. {voiding.question(board)} "
                    f"Give --score for each such game, with one of {', '.join(SCORES)}."
                )
        self.correct(void, options, f"Already void: {', '.join(ids)}.")
