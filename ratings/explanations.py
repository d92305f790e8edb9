"""Explains a ledger entry in one or two sentences that a child can follow.

Each sentence is written out whole, so that it can be translated. None names a person or gives a
correction's reason.
"""

from typing import NamedTuple, cast

from chessdada.players.bands import FLOOR
from ratings import elo
from ratings.models import Entry, Kind


class Wording(NamedTuple):
    """What is said to the player, and what is said to anyone else."""

    own: str
    other: str


# These are keyed by the score, and by the sign of the opponent's lead in rating.
_RESULTS = {
    (elo.WIN, 1): Wording(
        "You beat someone rated {gap} above you.",
        "This was a win against someone rated {gap} higher.",
    ),
    (elo.WIN, 0): Wording(
        "You beat someone with the same rating.",
        "This was a win against someone with the same rating.",
    ),
    (elo.WIN, -1): Wording(
        "You beat someone rated {gap} below you.",
        "This was a win against someone rated {gap} lower.",
    ),
    (elo.DRAW, 1): Wording(
        "You drew with someone rated {gap} above you, and a draw scores 50%.",
        "This was a draw with someone rated {gap} higher, and a draw scores 50%.",
    ),
    (elo.DRAW, 0): Wording(
        "You drew with someone with the same rating, and a draw scores 50%.",
        "This was a draw with someone with the same rating, and a draw scores 50%.",
    ),
    (elo.DRAW, -1): Wording(
        "You drew with someone rated {gap} below you, and a draw scores 50%.",
        "This was a draw with someone rated {gap} lower, and a draw scores 50%.",
    ),
    (elo.LOSS, 1): Wording(
        "You lost to someone rated {gap} above you.",
        "This was a loss to someone rated {gap} higher.",
    ),
    (elo.LOSS, 0): Wording(
        "You lost to someone with the same rating.",
        "This was a loss to someone with the same rating.",
    ),
    (elo.LOSS, -1): Wording(
        "You lost to someone rated {gap} below you.",
        "This was a loss to someone rated {gap} lower.",
    ),
}

# The tables from here on are keyed by the sign of the change.
_CHANGE = {
    1: Wording(
        "You were expected to score {expected}, so you gained {points}.",
        "The expected score was {expected}, so the rating gained {points}.",
    ),
    0: Wording(
        "You scored about the {expected} that was expected, so your rating stayed at {after}.",
        "The score was about the {expected} that was expected, so the rating stayed at {after}.",
    ),
    -1: Wording(
        "You were expected to score {expected}, so you lost {points}.",
        "The expected score was {expected}, so the rating lost {points}.",
    ),
}
_PROVISIONAL_CHANGE = {
    1: Wording(
        "You were expected to score {expected}, so you gained {points} (new ratings move faster).",
        "The expected score was {expected}, so the rating gained {points} "
        "(new ratings move faster).",
    ),
    -1: Wording(
        "You were expected to score {expected}, so you lost {points} (new ratings move faster).",
        "The expected score was {expected}, so the rating lost {points} (new ratings move faster).",
    ),
}
_CHANGE_TO_A_MOVED_RATING = {
    1: Wording(
        "You were expected to score {expected}, so you gained {points}, after your rating had "
        "already moved from {rating} to {before} during the game.",
        "The expected score was {expected}, so the rating gained {points}, after it had "
        "already moved from {rating} to {before} during the game.",
    ),
    0: Wording(
        "You scored about the {expected} that was expected, so this game changed nothing, but "
        "your rating had already moved from {rating} to {before} during the game.",
        "The score was about the {expected} that was expected, so this game changed nothing, "
        "but the rating had already moved from {rating} to {before} during the game.",
    ),
    -1: Wording(
        "You were expected to score {expected}, so you lost {points}, after your rating had "
        "already moved from {rating} to {before} during the game.",
        "The expected score was {expected}, so the rating lost {points}, after it had "
        "already moved from {rating} to {before} during the game.",
    ),
}
_CHANGE_AT_THE_FLOOR = {
    0: Wording(
        "You were expected to score {expected}, but you lost no points, because no rating goes "
        "below {floor}.",
        "The expected score was {expected}, but no points were lost, because no rating goes "
        "below {floor}.",
    ),
    -1: Wording(
        "You were expected to score {expected}, but you lost only {points}, because no rating "
        "goes below {floor}.",
        "The expected score was {expected}, but the rating lost only {points}, because no "
        "rating goes below {floor}.",
    ),
}
# Players can always see their own games.
_HIDDEN_GAME = {
    1: "The rating gained {points} in a game that only its group can see.",
    0: "The rating stayed at {after} in a game that only its group can see.",
    -1: "The rating lost {points} in a game that only its group can see.",
}

_CORRECTIONS = {
    (Kind.ADJUSTMENT, 1): Wording(
        "An admin raised your rating by {points}, from {before} to {after}.",
        "An admin raised this player’s rating by {points}, from {before} to {after}.",
    ),
    (Kind.ADJUSTMENT, 0): Wording(
        "An admin kept your rating at {after}.",
        "An admin kept this player’s rating at {after}.",
    ),
    (Kind.ADJUSTMENT, -1): Wording(
        "An admin lowered your rating by {points}, from {before} to {after}.",
        "An admin lowered this player’s rating by {points}, from {before} to {after}.",
    ),
    (Kind.UNDO, 1): Wording(
        "An admin undid an earlier change to your rating. You got {points} back.",
        "An admin undid an earlier change to this player’s rating. They got {points} back.",
    ),
    (Kind.UNDO, 0): Wording(
        "An admin undid an earlier change to your rating. That change no longer made a "
        "difference, so your rating stayed at {after}.",
        "An admin undid an earlier change to this player’s rating. That change no longer made a "
        "difference, so their rating stayed at {after}.",
    ),
    (Kind.UNDO, -1): Wording(
        "An admin undid an earlier change to your rating. You gave back {points}.",
        "An admin undid an earlier change to this player’s rating. They gave back {points}.",
    ),
    (Kind.VOID, 1): Wording(
        "One of your games was voided, so it no longer counts. You got back the {points} that "
        "you lost in it.",
        "One of this player’s games was voided, so it no longer counts. They got back the "
        "{points} that they lost in it.",
    ),
    (Kind.VOID, 0): Wording(
        "One of your games was voided, so it no longer counts. There were no points left to "
        "return, so your rating stayed at {after}.",
        "One of this player’s games was voided, so it no longer counts. There were no points "
        "left to return, so their rating stayed at {after}.",
    ),
    (Kind.VOID, -1): Wording(
        "One of your games was voided, so it no longer counts. You gave back {points} that you "
        "gained in it.",
        "One of this player’s games was voided, so it no longer counts. They gave back {points} "
        "that they gained in it.",
    ),
    (Kind.REFUND, 1): Wording(
        "An admin gave you back the {points} that you lost in a game. The game still counts as "
        "played.",
        "An admin gave this player back the {points} that they lost in a game. The game still "
        "counts as played.",
    ),
}
_OPENING = Wording(
    "Your rating here started at {after}, which you brought from elsewhere. It is neither a gain "
    "nor a loss.",
    "This player’s rating here started at {after}, which they brought from elsewhere. It is "
    "neither a gain nor a loss.",
)


def explain(entry: Entry, reader: int | None, *, is_hidden: bool = False) -> str:
    """Explain an entry to the player with the id `reader`, or with None to anyone.

    `is_hidden` says that the reader may not see the entry's game.
    """
    size, sign = abs(entry.change), _sign(entry.change)
    numbers: dict[str, object] = {
        "points": "1 point" if size == 1 else f"{size} points",
        "before": entry.before,
        "after": entry.after,
    }
    if entry.kind == Kind.OPENING:
        wordings = [_OPENING]
    elif entry.kind != Kind.GAME:
        wordings = [_CORRECTIONS[Kind(entry.kind), sign]]
    elif is_hidden:
        return _HIDDEN_GAME[sign].format_map(numbers)
    else:
        rating, opponent, k, score = cast(
            tuple[int, int, int, float], (entry.rating, entry.opponent_rating, entry.k, entry.score)
        )
        gap, expected = abs(opponent - rating), f"{entry.expected:.0%}"
        numbers |= {"gap": gap, "expected": expected, "rating": rating, "floor": FLOOR}
        if entry.change != elo.change(rating, opponent, k, score):
            changes = _CHANGE_AT_THE_FLOOR
        elif entry.before != rating:
            changes = _CHANGE_TO_A_MOVED_RATING
        else:
            changes = _PROVISIONAL_CHANGE if sign and k == elo.K_PROVISIONAL else _CHANGE
        wordings = [_RESULTS[score, _sign(opponent - rating)], changes[sign]]
    is_own = reader == entry.player_id
    return " ".join((each.own if is_own else each.other).format_map(numbers) for each in wordings)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
