"""Defines the `refund_opponents` command."""

from argparse import ArgumentTypeError
from datetime import date
from typing import Any

from django.core.management.base import CommandParser

from chessdada.players import accounts
from ratings.corrections import Refund
from ratings.management.correcting import CorrectingCommand


class Command(CorrectingCommand):
    """Refunds the points that a player's opponents lost to them."""

    help = "Returns every point that opponents lost to a player since the start of a day."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--since", type=_day, required=True, metavar="YYYY-MM-DD")
        super().add_arguments(parser)

    def handle(self, *, name: str, since: date, **options: Any) -> None:
        player = accounts.find(name)
        nothing_owed = f"No points lost to {player} since {since} are left to return."
        self.correct(Refund(player, since), options, nothing_owed)


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a day such as 2026-01-31") from None
