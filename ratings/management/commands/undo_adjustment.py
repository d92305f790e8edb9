"""Defines the `undo_adjustment` command."""

from typing import Any

from django.core.management.base import CommandParser

from chessdada.players import accounts
from chessdada.refusal import Code, Refusal
from ratings.corrections import Undo
from ratings.management.correcting import CorrectingCommand
from ratings.models import Entry, Kind


class Command(CorrectingCommand):
    """Undoes one of a player's adjustments."""

    help = "Takes an adjustment out of a player's rating and peak, by a new entry in the ledger."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument(
            "--entry", type=int, metavar="ID", help="The adjustment. The default is their latest."
        )
        super().add_arguments(parser)

    def handle(self, *, name: str, entry: int | None, **options: Any) -> None:
        player = accounts.find(name)
        adjustments = Entry.objects.of(player.id).filter(kind=Kind.ADJUSTMENT)
        adjustment = (adjustments if entry is None else adjustments.filter(id=entry)).first()
        if adjustment is None:
            ids = ", ".join(str(each.id) for each in adjustments) or "none"
            raise Refusal(Code.NOT_FOUND, f"{player} has no such adjustment. They have: {ids}.")
        self.correct(Undo(adjustment.id), options, f"Entry {adjustment.id} is already undone.")
