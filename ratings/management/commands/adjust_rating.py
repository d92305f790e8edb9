"""Defines the `adjust_rating` command."""

from typing import Any

from django.core.management.base import CommandParser

from chessdada.players import accounts
from ratings.corrections import Adjustment
from ratings.management.correcting import CorrectingCommand


class Command(CorrectingCommand):
    """Sets a player's rating."""

    help = "Sets a player's rating, as a new entry in the ledger."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("rating", type=int)
        super().add_arguments(parser)

    def handle(self, *, name: str, rating: int, **options: Any) -> None:
        player = accounts.find(name)
        self.correct(Adjustment(player, rating), options, f"{player} is already rated {rating}.")
