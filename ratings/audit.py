"""Proves the ledger: works every rating out again from the games, and names what disagrees."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter

from django.db.models import Count, F, Q

from chessdada.players.models import Player
from chessdada.players.standing import FLOOR, START
from games.models import Game
from ratings import elo, ledger
from ratings.models import Entry, Kind

ROWS_AT_ONCE = 2000


def faults() -> Iterator[str]:
    """Run this inside a `snapshot` if a server may be writing. It holds few rows at a time."""
    entries = Entry.objects.select_related("game").defer("game__final").order_by("player_id", "id")
    histories = groupby(entries.iterator(ROWS_AT_ONCE), attrgetter("player_id"))
    owner, history = next(histories, (None, iter(())))
    for player in Player.objects.order_by("id").iterator(ROWS_AT_ONCE):
        while owner is not None and owner < player.id:
            owner, history = next(histories, (None, iter(())))
        for fault in _player_faults(player, history if owner == player.id else ()):
            yield f"{player}: {fault}"
    yield from _game_faults()


def _player_faults(player: Player, history: Iterable[Entry]) -> Iterator[str]:
    rating = peak = START
    held = {rating}  # since their last game, so one of these is what the next one started from
    scores: Counter[float | None] = Counter()
    for entry in history:
        for fault in _entry_faults(entry, rating, held, scores.total()):
            yield f"entry {entry.id} {fault}"
        rating, peak = entry.after, max(peak, entry.after)
        if entry.kind == Kind.GAME:
            scores[entry.score] += 1
            held.clear()
        held.add(rating)
    by_the_ledger = {
        "rating": rating,
        "peak": peak,
        "wins": scores[elo.WIN],
        "draws": scores[elo.DRAW],
        "losses": scores[elo.LOSS],
    }
    for field, right in by_the_ledger.items():
        if getattr(player, field) != right:
            yield f"has {field} {getattr(player, field)}, but the ledger gives {right}"


def _entry_faults(entry: Entry, rating: int, held: set[int], games: int) -> Iterator[str]:
    if entry.before != rating:
        yield f"starts from {entry.before}, but the rating before it was {rating}"
    if entry.before + entry.change != entry.after or entry.after < FLOOR:
        yield f"goes from {entry.before} by {entry.change:+} to {entry.after}"
    if entry.kind == Kind.GAME:
        yield from _game_entry_faults(entry, held, games)
    elif entry.kind != Kind.ADJUSTMENT:
        yield f"is of the unknown kind {entry.kind!r}"
    elif not entry.admin or not entry.reason:
        yield "is a correction without an admin or a reason"


def _game_entry_faults(entry: Entry, held: set[int], games: int) -> Iterator[str]:
    game = entry.game
    color = game.color_of(entry.player_id) if game else None
    if game is None or color is None:
        yield "is for a game that this player did not play"
        return
    rating, opponent_rating = game.rating_of(color), game.rating_of(color.other)
    if rating not in held:
        yield f"is for game {game}, which started from a rating of {rating} that they did not have"
    if game.games_of(color) != games:
        yield f"is for game {game}, which counted {game.games_of(color)} earlier games, not {games}"
    k, score = elo.k_factor(game.games_of(color)), ledger.score_of(game, color)
    by_the_game = {
        "opponent_id": game.player_id(color.other),
        "rating": rating,
        "opponent_rating": opponent_rating,
        "k": k,
        "score": score,
        "expected": elo.expected(rating, opponent_rating),
        "change": elo.above_floor(entry.before, elo.change(rating, opponent_rating, k, score)),
    }
    for field, right in by_the_game.items():
        recorded = getattr(entry, field)
        if recorded is None or not math.isclose(recorded, right, rel_tol=1e-12):
            yield f"has {field} {recorded}, but game {game} gives {right}"


def _game_faults() -> Iterator[str]:
    for_the_game = Q(entries__kind=Kind.GAME)
    counted = Game.objects.values("id", "rated", "result").annotate(
        whites=Count("entries", filter=for_the_game & Q(entries__player=F("white"))),
        blacks=Count("entries", filter=for_the_game & Q(entries__player=F("black"))),
        all=Count("entries"),
    )
    for game in counted.order_by("id").iterator(ROWS_AT_ONCE):
        if not (game["rated"] and game["result"]):
            if game["all"]:
                yield f"Game {game['id']}: is unrated, aborted or live, but is in the ledger"
            continue
        for side, count in (("White", game["whites"]), ("Black", game["blacks"])):
            if count != 1:
                yield f"Game {game['id']}: has {count or 'no'} entries for {side}, and needs one"
