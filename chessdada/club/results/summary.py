"""Sums up what a batch of results does, for its preview."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Max
from django.utils import timezone

from chessdada.players import full_names
from chessdada.players.models import Player
from ratings.models import PLAYED_HERE, Entry
from ratings.recorded import Outcome


@dataclass
class Change:
    """What a batch does to one player's rating."""

    player: Player
    before: int
    after: int = 0
    games: int = 0

    @property
    def points(self) -> int:
        return self.after - self.before


def changes(entries: list[Entry]) -> list[Change]:
    """Return each player's change, by name."""
    found: dict[int, Change] = {}
    for entry in entries:
        change = found.setdefault(entry.player_id, Change(entry.player, entry.before))
        change.after, change.games = entry.after, change.games + 1
    return sorted(
        found.values(),
        key=lambda each: full_names.folded(each.player.full_name or str(each.player)),
    )


def notes(outcome: Outcome) -> list[str]:
    """Say what was recorded before, and what is dated before a player's latest game."""
    said = []
    if count := len(outcome.skipped):
        games = "1 game was" if count == 1 else f"{count:,} games were"
        said.append(f"{games} recorded before, and will not be added again.")
    latest = _latest_games({entry.player_id for entry in outcome.entries})
    late = [
        (game, player)
        for _, game in outcome.added
        for player in (game.white, game.black)
        if game.day < latest.get(player.id, date.min)
    ]
    if late:
        (game, player), count = late[0], len({game.id for game, _ in late})
        day, last = (f"{each.day} {each:%B %Y}" for each in (game.day, latest[player.id]))
        said.append(
            f"{'1 game is' if count == 1 else f'{count:,} games are'} dated before a player’s "
            f"latest game: {player}, for one, has a game of {day} here, but last played on {last}. "
            "Every game is rated from the ratings as they now stand."
        )
    return said


def _latest_games(players: set[int]) -> dict[int, date]:
    """Return the day of each player's latest rated game."""
    here = Entry.objects.filter(PLAYED_HERE, player__in=players)
    latest = {
        id: timezone.localdate(at) for id, at in here.values_list("player").annotate(Max("at"))
    }
    for id, day in Player.objects.filter(id__in=players).values_list("id", "played_on"):
        latest[id] = max(day or date.min, latest.get(id, date.min))
    return latest
