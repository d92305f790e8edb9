"""Sums up what a batch of results does, for its preview."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from typing import cast

from django.db.models import Max
from django.utils import timezone

from chessdada.players import full_names
from chessdada.players.models import Player
from games.models import Game
from ratings.models import PLAYED_HERE, Entry
from ratings.recorded import Outcome

DAY = timedelta(days=1)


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
        key=lambda each: full_names.folded(_name(each.player)),
    )


def notes(outcome: Outcome) -> list[str]:
    """Say what was recorded before, what may have been, and what is entered out of order."""
    games, said = [game for _, game in outcome.added], []
    if count := len(outcome.skipped):
        were = "1 game was" if count == 1 else f"{count:,} games were"
        said.append(f"{were} recorded before, and will not be added again.")
    if alike := _possible_repeats([game for played, game in outcome.added if not played.again]):
        game, day = alike[0]
        others = f" Other games that may be repeats: {len(alike) - 1:,}." if alike[1:] else ""
        said.append(
            f"{_name(game.white)} had White against {_name(game.black)} in a game that is recorded "
            f"for {_in_words(day)}. Make sure that this one is another game.{others}"
        )
    latest = _latest_games({entry.player_id for entry in outcome.entries})
    late = [
        (game, player)
        for game in games
        for player in (game.white, game.black)
        if game.day < latest.get(player.id, date.min)
    ]
    if late:
        (_, player), count = late[0], len({game.id for game, _ in late})
        said.append(
            f"{'1 game is' if count == 1 else f'{count:,} games are'} dated before a player’s "
            f"latest game: {_name(player)} has played since, on {_in_words(latest[player.id])}. "
            "That is fine. Every game is rated from the ratings as they now stand."
        )
    return said


def _name(player: Player) -> str:
    return player.full_name or player.username


def _in_words(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def _possible_repeats(games: list[Game]) -> list[tuple[Game, date]]:
    """Return the games that may be recorded already, each with the recorded one's day.

    That one has the same players and colours, is at most a day apart, and names no other round.
    `games` are in order of date.
    """
    if not games:
        return []
    recorded = Game.objects.filter(
        played_on__range=(games[0].day - DAY, games[-1].day + DAY),
        white__in={game.white_id for game in games},
        voided=False,
    )
    by_pair = defaultdict(list)
    for white, black, day, round in recorded.values_list("white", "black", "played_on", "round"):
        by_pair[white, black].append((cast(date, day), round))
    found = []
    for game in games:
        near = [
            (abs(day - game.day), day)
            for day, round in by_pair[game.white_id, game.black_id]
            if abs(day - game.day) <= DAY and (round == game.round or not (round and game.round))
        ]
        if near:
            found.append((game, min(near)[1]))
    return found


def _latest_games(players: set[int]) -> dict[int, date]:
    """Return the day of each player's latest rated game."""
    here = Entry.objects.filter(PLAYED_HERE, player__in=players)
    latest = {
        id: timezone.localdate(at) for id, at in here.values_list("player").annotate(Max("at"))
    }
    for id, day in Player.objects.filter(id__in=players).values_list("id", "played_on"):
        latest[id] = max(day or date.min, latest.get(id, date.min))
    return latest
