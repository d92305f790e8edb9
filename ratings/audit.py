"""Audits the ledger by recalculating every rating from the games, and reports what disagrees."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from operator import attrgetter

from django.db import OperationalError
from django.db.models import Count, F, Q

from chessdada.db.engines import snapshot
from chessdada.players.bands import FLOOR, START
from chessdada.players.models import Player
from games.models import Game, GameKind
from games.rules.terms import Color
from ratings import elo, ledger
from ratings.models import Audit, Entry, Kind
from ratings.peak import Peak, replay, steps

BATCH_SIZE = 2000
MAX_FAULTS_STORED = 20

RatingAndGames = tuple[int, int]  # a rating, and a number of games


def run(report: Callable[[str], object] = lambda fault: None) -> Audit:
    """Audit a snapshot of the site, and store and return the result for the dashboard.

    `report` is called with each fault as it is found.
    """
    found = Audit(faults=0)
    with snapshot():
        for fault in faults():
            report(fault)
            found.faults += 1
            if found.faults <= MAX_FAULTS_STORED:
                found.first_faults.append(fault)
        found.players, found.games, found.entries = (
            model.objects.count() for model in (Player, Game, Entry)
        )
    with suppress(OperationalError):  # A full or read-only database can still be audited.
        found.save()
    return found


def faults() -> Iterator[str]:
    """Yield a message for each fault, holding only a few rows in memory at a time.

    Run this inside a `snapshot` if a server may be writing.
    """
    entries = Entry.objects.select_related("game").defer("game__final").order_by("player_id", "id")
    histories = groupby(entries.iterator(BATCH_SIZE), attrgetter("player_id"))
    owner, history = next(histories, (None, iter(())))
    voided = set(Game.objects.filter(voided=True).values_list("id", flat=True))
    undone = set(Entry.objects.filter(kind=Kind.UNDO).values_list("undoes", flat=True))
    daily = Game.objects.filter(kind=GameKind.DAILY, rated=True)
    daily_players = {id for color in Color for id in daily.values_list(color, flat=True).distinct()}
    for player in Player.objects.order_by("id").iterator(BATCH_SIZE):
        while owner is not None and owner < player.id:
            owner, history = next(histories, (None, iter(())))
        theirs = history if owner == player.id else ()
        for fault in _player_faults(
            player, theirs, Peak(voided, undone), plays_daily=player.id in daily_players
        ):
            yield f"{player}: {fault}"
    yield from _game_faults()


def _player_faults(
    player: Player, history: Iterable[Entry], peak: Peak, *, plays_daily: bool
) -> Iterator[str]:
    """Replay a player's entries, and yield the faults in them and in the player's totals."""
    rating, earlier_games = START, 0
    # These are the values that they have had since they were last known to be in no game. A game
    # that was played here must have started from one of them.
    held = {(rating, 0)}
    scores: Counter[float] = Counter()
    for number, entry in enumerate(history):
        score = _score(entry)
        if entry.kind == Kind.OPENING:
            earlier_games = entry.games
        elif score is not None:
            scores[score] += (entry.kind == Kind.GAME) - (entry.kind == Kind.VOID)
        games = earlier_games + scores.total()
        is_recorded = entry.game is not None and entry.game.is_recorded
        starts = {(rating, games - 1)} if is_recorded else held
        for fault in _entry_faults(entry, number, rating, games, starts):
            yield f"entry {entry.id} {fault}"
        if entry.overlaps and not (entry.kind == Kind.GAME and (is_recorded or plays_daily)):
            yield f"entry {entry.id} says that another game was in progress, but none could be"
        rating = entry.after
        peak.take(entry)
        if entry.kind == Kind.GAME and not entry.overlaps:
            held.clear()
        held.add((rating, games))
    from_ledger = {
        "rating": rating,
        "peak": peak.highest,
        "wins": scores[elo.WIN],
        "draws": scores[elo.DRAW],
        "losses": scores[elo.LOSS],
        "earlier_games": earlier_games,
    }
    for field, correct in from_ledger.items():
        if getattr(player, field) != correct:
            yield f"has {field} {getattr(player, field)}, but the ledger gives {correct}"


def _score(entry: Entry) -> float | None:
    """Return what the entry's player scored in its game, or None if it has no game of theirs."""
    color = entry.game.color_of(entry.player_id) if entry.game else None
    return ledger.score_of(entry.game, color) if entry.game and color else None


def _entry_faults(
    entry: Entry, number: int, rating: int, games: int, held: set[RatingAndGames]
) -> Iterator[str]:
    """Yield the faults in one entry, given the rating before it and the count of games after it."""
    if entry.before != rating:
        yield f"starts from {entry.before}, but the rating before it was {rating}"
    if entry.before + entry.change != entry.after or entry.after < FLOOR:
        yield f"goes from {entry.before} by {entry.change:+} to {entry.after}"
    if entry.games != games:
        yield f"counts {entry.games} games, but the ledger gives {games}"
    if entry.kind not in Kind.values:
        yield f"is of the unknown kind {entry.kind!r}"
    elif entry.kind == Kind.GAME:
        yield from _game_entry_faults(entry, held)
    elif not entry.admin or not entry.reason:
        yield "is a correction without an admin or a reason"
    if game := entry.game:
        others = {game.white_id, game.black_id} - {entry.player_id}
        if others != {entry.opponent_id} or entry.room != game.room:
            yield f"names another opponent or room than game {game} had"
    if entry.kind == Kind.OPENING and number:
        yield "is an opening, but not their first entry"
    if entry.kind in (Kind.VOID, Kind.REFUND):
        yield from _reversal_faults(entry)
    if entry.kind == Kind.UNDO:
        yield from _undo_faults(entry)
    elif entry.undoes_id is not None:
        yield "names an entry that it undoes, but is not an undo"


def _undo_faults(entry: Entry) -> Iterator[str]:
    """Check that an undo takes back what still stood of one of its player's adjustments."""
    earlier = [step for step in steps(entry.player_id) if step.id < entry.id]
    if not any(step.id == entry.undoes_id and step.kind == Kind.ADJUSTMENT for step in earlier):
        yield "is an undo of something other than an earlier adjustment of theirs"
        return
    owed = -replay(earlier, undoing=entry.undoes_id).surplus
    if entry.change != owed:
        yield f"is an undo of {entry.change:+}, but adjustment {entry.undoes_id} gives {owed:+}"


def _reversal_faults(entry: Entry) -> Iterator[str]:
    """Check that a void or a refund undoes its game's change, unless the other already has."""
    earlier = Entry.objects.filter(game=entry.game_id, player=entry.player_id, id__lt=entry.id)
    changes = dict(earlier.values_list("kind", "change"))
    if entry.game_id is None or Kind.GAME not in changes:
        yield f"is a {entry.kind} of a game that was not rated for them"
        return
    owed = 0 if len(changes) > 1 else elo.above_floor(entry.before, -changes[Kind.GAME])
    if entry.kind == Kind.REFUND:
        owed = max(0, owed)
    if entry.change != owed:
        yield f"is a {entry.kind} of {entry.change:+}, but game {entry.game_id} gives {owed:+}"


def _game_entry_faults(entry: Entry, held: set[RatingAndGames]) -> Iterator[str]:
    """Recalculate a game's entry from the game, and yield each difference."""
    game = entry.game
    color = game.color_of(entry.player_id) if game else None
    if game is None or color is None:
        yield "is for a game that this player did not play"
        return
    rating, opponent_rating = game.rating_of(color), game.rating_of(color.other)
    if rating not in {each for each, _ in held}:
        yield f"is for game {game}, which started from a rating of {rating} that they did not have"
    elif (rating, game.games_of(color)) not in held:
        yield f"is for game {game}, which counted {game.games_of(color)} earlier games, wrongly"
    k, score = elo.k_factor(game.games_of(color)), ledger.score_of(game, color)
    from_game = {
        "rating": rating,
        "opponent_rating": opponent_rating,
        "k": k,
        "score": score,
        "expected": elo.expected(rating, opponent_rating),
        "change": elo.above_floor(entry.before, elo.change(rating, opponent_rating, k, score)),
    }
    for field, correct in from_game.items():
        recorded = getattr(entry, field)
        if recorded is None or not math.isclose(recorded, correct, rel_tol=1e-12):
            yield f"has {field} {recorded}, but game {game} gives {correct}"


def _game_faults() -> Iterator[str]:
    """Yield a fault for each game that has too many or too few entries."""
    for_the_game = Q(entries__kind=Kind.GAME)
    counted = Game.objects.values("id", "rated", "result", "voided").annotate(
        whites=Count("entries", filter=for_the_game & Q(entries__player=F("white"))),
        blacks=Count("entries", filter=for_the_game & Q(entries__player=F("black"))),
        voids=Count("entries", filter=Q(entries__kind=Kind.VOID)),
        all=Count("entries"),
    )
    for game in counted.order_by("id").iterator(BATCH_SIZE):
        if game["voids"] != (2 if game["voided"] else 0):
            marked = "marked" if game["voided"] else "not marked"
            yield f"Game {game['id']}: is {marked} as void, but has {game['voids']} void entries"
        if not (game["rated"] and game["result"]):
            if game["all"]:
                yield f"Game {game['id']}: is unrated, aborted or live, but is in the ledger"
            continue
        for side, count in (("White", game["whites"]), ("Black", game["blacks"])):
            if count != 1:
                yield f"Game {game['id']}: has {count or 'no'} entries for {side}, and needs one"
