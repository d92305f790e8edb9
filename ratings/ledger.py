"""The only code that changes a rating. Each change is written together with its entry."""

import logging
from typing import Any

from django.db import transaction

from chessdada.players.models import Player
from chessdada.players.standing import FLOOR
from chessdada.wire.refusal import Code, Refusal
from chessdada.wire.text import storable
from games.models import Game
from games.rules.terms import Color
from ratings import elo
from ratings.models import Entry, Kind

log = logging.getLogger(__name__)

CONSOLE = "console"
# Far above any rating that is earned, so anything higher is a slip of the finger.
MOST_ADJUSTED = 4000


def rate_game(game: Game, players: dict[int, Player], **_: object) -> None:
    """Receives `game_finished`, inside the ending's transaction."""
    if not game.rated or game.aborted:
        return
    for color in Color:
        player, score = players[game.player_id(color)], score_of(game, color)
        rating, opponent_rating = game.rating_of(color), game.rating_of(color.other)
        k = elo.k_factor(game.games_of(color))
        player.wins += score == elo.WIN
        player.draws += score == elo.DRAW
        player.losses += score == elo.LOSS
        _post(
            player,
            Kind.GAME,
            elo.change(rating, opponent_rating, k, score),
            game=game,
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


@transaction.atomic
def adjust_rating(
    player: Player, rating: int, *, admin: str, reason: str, note: str = ""
) -> Entry | None:
    """Set a rating. Returns None, and writes nothing, if the player already has it."""
    if not FLOOR <= rating <= MOST_ADJUSTED:
        message = f"A rating is from {FLOOR} to {MOST_ADJUSTED}, not {rating}."
        raise Refusal(Code.BAD_MESSAGE, message, "rating")
    if not reason.strip():
        raise Refusal(Code.BAD_MESSAGE, "A correction needs a reason.", "reason")
    if not storable(reason + note):
        raise Refusal(Code.BAD_MESSAGE, "The reason or note is not valid text.", "reason")
    player = Player.objects.lock(player.id)[player.id]
    if rating == player.rating:
        return None
    due = rating - player.rating
    log.info("%s sets the rating of %s from %d to %d.", admin, player, player.rating, rating)
    return _post(player, Kind.ADJUSTMENT, due, admin=admin, reason=reason, note=note)


def _post(player: Player, kind: Kind, due: int, **details: Any) -> Entry:
    """The caller holds the player's lock."""
    before, change = player.rating, elo.above_floor(player.rating, due)
    player.rating += change
    player.peak = max(player.peak, player.rating)
    player.save(update_fields=Player.LEDGER_FIELDS)
    return Entry.objects.create(
        player=player, kind=kind, before=before, change=change, after=player.rating, **details
    )
