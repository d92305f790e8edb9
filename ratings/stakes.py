"""What each player stands to win, draw or lose, and what they then did."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from chessdada.players.bands import BandName, band_of, is_provisional
from games.models import Game
from games.rules.terms import Color
from ratings import elo
from ratings.explanations import explain
from ratings.ledger import entries_for
from ratings.models import Entry


@dataclass(frozen=True)
class Stake:
    rating: int
    k: int
    expected: float
    win: int
    draw: int
    loss: int
    provisional_after: bool
    change: int | None = None
    after: int | None = None
    due: int | None = None  # the change before the floor
    new_peak: bool = False
    new_band: BandName | None = None
    explanation: str | None = None


@dataclass(frozen=True)
class Stakes:
    white: Stake
    black: Stake


def stake(rating: int, games: int, opponent: int) -> Stake:
    k = elo.k_factor(games)
    win, draw, loss = (
        elo.above_floor(rating, elo.change(rating, opponent, k, score))
        for score in (elo.WIN, elo.DRAW, elo.LOSS)
    )
    return Stake(
        rating, k, elo.expected(rating, opponent), win, draw, loss, is_provisional(games + 1)
    )


def stakes_of(game: Game, reader: int | None = None) -> Stakes | None:
    """Return both players' stakes as a reader is shown them, or None if the game is not rated."""
    (found,) = stakes_by_reader([game])
    return found.get(reader, found.get(None))


def stakes_by_reader(games: Sequence[Game]) -> list[dict[int | None, Stakes]]:
    """Return each game's stakes as worded for each of its players, and under None for anyone else.

    An unrated or aborted game has none.
    """
    staked = [game.id for game in games if game.rated and not game.aborted]
    entries: dict[str | None, dict[int, Entry]] = defaultdict(dict)
    for entry in entries_for(staked) if staked else []:
        entries[entry.game_id][entry.player_id] = entry
    return [_by_reader(game, entries[game.id]) if game.id in staked else {} for game in games]


def _by_reader(game: Game, entries: dict[int, Entry]) -> dict[int | None, Stakes]:
    for_anyone = _stakes(game, entries)
    found: dict[int | None, Stakes] = {None: for_anyone}
    for color in Color:
        if entry := entries.get(player := game.player_id(color)):
            own = replace(getattr(for_anyone, color), explanation=explain(entry, player))
            found[player] = replace(for_anyone, **{color.value: own})
    return found


def _stakes(game: Game, entries: dict[int, Entry]) -> Stakes:
    def side(color: Color) -> Stake:
        staked = stake(game.rating_of(color), game.games_of(color), game.rating_of(color.other))
        entry = entries.get(game.player_id(color))
        if entry is None or entry.score is None:
            return staked
        due = elo.change(staked.rating, game.rating_of(color.other), staked.k, entry.score)
        band = band_of(entry.after)
        return replace(
            staked,
            change=entry.change,
            after=entry.after,
            due=due,
            provisional_after=is_provisional(entry.games),
            new_peak=entry.new_peak and not game.voided,
            new_band=band.name if band != band_of(entry.before) else None,
            explanation=explain(entry, None),
        )

    return Stakes(side(Color.WHITE), side(Color.BLACK))
