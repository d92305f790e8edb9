"""The `review_games` command."""

from typing import Any

from django.core.management.base import CommandError, CommandParser
from tqdm import tqdm

from chessdada.db.commands import SiteCommand
from chessdada.fair_play import analysis, reviews
from chessdada.players import accounts
from games.models import Game


class Command(SiteCommand):
    help = "Has Stockfish review some players' games now, and prints how unusual their moves are."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("names", nargs="+", metavar="NAME")
        parser.add_argument("--last", type=int, metavar="N", help="Only each one's latest games.")

    def handle(self, *, names: list[str], last: int | None, **_: Any) -> None:
        if last is not None and not 0 < last <= 1_000_000:
            raise CommandError(f"--last is from 1 to 1000000, not {last}.")
        players = list(dict.fromkeys(map(accounts.find, names)))
        for player in players:
            accounts.check_not_erased(player)
        if (engine := reviews.find_engine()) is None:
            raise CommandError(reviews.why_there_is_no_engine())
        due = (
            id for each in players for id in reviews.unreviewed(reviews.latest_ids(each.id, last))
        )
        try:
            self._review(engine, list(dict.fromkeys(due)))
        except analysis.FAILURES as failure:
            raise CommandError(f"{engine} failed: {failure or 'It gave no answer.'}") from None
        except KeyboardInterrupt:
            raise CommandError("Stopped. The games that were reviewed are kept.") from None
        for player in players:
            found = reviews.assessment_of(player)
            score = "" if found.score is None else f", score: {found.score:.0f}"
            counts = f"games: {found.games}, moves: {found.moves}{score}"
            self.stdout.write(f"{player}: {found.level_in_words} ({counts}).")

    def _review(self, engine: str, ids: list[str]) -> None:
        with analysis.start_engine(engine) as stockfish:
            for id in tqdm(ids, unit="game", disable=None, leave=False):  # only in a terminal
                game = Game.objects.get(id=id)
                reviews.store(game, analysis.analyse(stockfish, reviews.question(game)))
