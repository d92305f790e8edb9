"""The only code that changes a rating. Each change is written together with its entry."""

from collections.abc import Sequence
from typing import Any

from chessdada.db import sql
from chessdada.live.feed.changes import publish
from chessdada.players.models import Player
from chessdada.players.topics import PLAYER
from games.models import Game
from games.queries import in_rated_games
from games.rules.terms import Color
from ratings import elo
from ratings.models import Entry, Kind

_ENTRY_COLUMNS = sql.Columns(Entry, "entry")


class Draft:
    """Entries that are not written yet. Its players are changed in memory, as they would stand."""

    def __init__(self, players: dict[int, Player]) -> None:
        self.players = players
        self.entries: list[Entry] = []

    def count(self, player: int, score: float, games: int) -> None:
        """Add a result to a player's counts, or with -1 take it out."""
        counts = self.players[player]
        counts.wins += games * (score == elo.WIN)
        counts.draws += games * (score == elo.DRAW)
        counts.losses += games * (score == elo.LOSS)

    def add(self, player_id: int, kind: Kind, due: int, **details: Any) -> None:
        player = self.players[player_id]
        before, change = player.rating, elo.above_floor(player.rating, due)
        player.rating += change
        self.entries.append(
            Entry(
                player=player,
                kind=kind,
                before=before,
                change=change,
                after=player.rating,
                games=player.games,
                new_peak=player.rating > player.peak,
                **details,
            )
        )
        player.peak = max(player.peak, player.rating)

    def post(self) -> None:
        """Write the entries and the players, whose locks the caller has held since reading them."""
        for entry in self.entries:
            sql.insert(entry)
        changed = {entry.player_id for entry in self.entries}
        for player in changed:
            sql.update(self.players[player], *Player.LEDGER_FIELDS)
        publish(*map(PLAYER, changed))


def rate_game(game: Game, players: dict[int, Player], **_: object) -> None:
    """Post a rated game's two entries. This receives `game_finished`."""
    if game.rated and not game.aborted:
        draft = Draft(players)
        draft_game(draft, game)
        playing = in_rated_games(*players)
        for entry in draft.entries:
            entry.overlaps = entry.player_id in playing
        draft.post()


def draft_game(draft: Draft, game: Game) -> None:
    for color in Color:
        player, score = game.player_id(color), score_of(game, color)
        rating, opponent_rating = game.rating_of(color), game.rating_of(color.other)
        k = elo.k_factor(game.games_of(color))
        draft.count(player, score, 1)
        draft.add(
            player,
            Kind.GAME,
            elo.change(rating, opponent_rating, k, score),
            at=game.ended_at,
            game=game,
            room=game.room,
            opponent_id=game.player_id(color.other),
            rating=rating,
            opponent_rating=opponent_rating,
            k=k,
            expected=elo.expected(rating, opponent_rating),
            score=score,
        )


def score_of(game: Game, color: Color) -> float:
    scores: dict[str, float] = {color.wins: elo.WIN, color.other.wins: elo.LOSS}
    return scores.get(game.result, elo.DRAW)


def entries_for(games: Sequence[str]) -> list[Entry]:
    """Return the entries that these games' results made, without any later corrections."""
    # If the query named the kind too, SQLite would go by that index.
    rest = f"FROM ratings_entry entry WHERE game_id IN ({sql.marks(games)})"
    return [entry for entry in _ENTRY_COLUMNS.select(rest, *games) if entry.kind == Kind.GAME]
