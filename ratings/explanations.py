"""Explains a ledger entry in one or two sentences that a child can follow.

Each sentence is written out whole, so that it can be translated. None names a person or gives a
correction's reason.
"""

from typing import NamedTuple, cast

from chessdada.players.bands import FLOOR
from chessdada.words import Source, filled, gettext_noop, joined, ngettext_noop, percentage
from ratings import elo
from ratings.models import Entry, Kind


class Wording(NamedTuple):
    """What is said to the player, and what is said to anyone else."""

    own: Source
    other: Source


# These are keyed by the score, and by the sign of the opponent's lead in rating.
_RESULTS = {
    (elo.WIN, 1): Wording(
        gettext_noop("You beat someone rated %(gap)s above you."),
        gettext_noop("This was a win against someone rated %(gap)s higher."),
    ),
    (elo.WIN, 0): Wording(
        gettext_noop("You beat someone with the same rating."),
        gettext_noop("This was a win against someone with the same rating."),
    ),
    (elo.WIN, -1): Wording(
        gettext_noop("You beat someone rated %(gap)s below you."),
        gettext_noop("This was a win against someone rated %(gap)s lower."),
    ),
    (elo.DRAW, 1): Wording(
        gettext_noop("You drew with someone rated %(gap)s above you, and a draw scores 50%%."),
        gettext_noop("This was a draw with someone rated %(gap)s higher, and a draw scores 50%%."),
    ),
    (elo.DRAW, 0): Wording(
        gettext_noop("You drew with someone with the same rating, and a draw scores 50%%."),
        gettext_noop("This was a draw with someone with the same rating, and a draw scores 50%%."),
    ),
    (elo.DRAW, -1): Wording(
        gettext_noop("You drew with someone rated %(gap)s below you, and a draw scores 50%%."),
        gettext_noop("This was a draw with someone rated %(gap)s lower, and a draw scores 50%%."),
    ),
    (elo.LOSS, 1): Wording(
        gettext_noop("You lost to someone rated %(gap)s above you."),
        gettext_noop("This was a loss to someone rated %(gap)s higher."),
    ),
    (elo.LOSS, 0): Wording(
        gettext_noop("You lost to someone with the same rating."),
        gettext_noop("This was a loss to someone with the same rating."),
    ),
    (elo.LOSS, -1): Wording(
        gettext_noop("You lost to someone rated %(gap)s below you."),
        gettext_noop("This was a loss to someone rated %(gap)s lower."),
    ),
}

# The tables from here on are keyed by the sign of the change.
_CHANGE = {
    1: Wording(
        ngettext_noop(
            "You were expected to score %(expected)s, so you gained %(count)s point.",
            "You were expected to score %(expected)s, so you gained %(count)s points.",
        ),
        ngettext_noop(
            "The expected score was %(expected)s, so the rating gained %(count)s point.",
            "The expected score was %(expected)s, so the rating gained %(count)s points.",
        ),
    ),
    0: Wording(
        gettext_noop(
            "You scored about the %(expected)s that was expected, so your rating stayed at "
            "%(after)s."
        ),
        gettext_noop(
            "The score was about the %(expected)s that was expected, so the rating stayed at "
            "%(after)s."
        ),
    ),
    -1: Wording(
        ngettext_noop(
            "You were expected to score %(expected)s, so you lost %(count)s point.",
            "You were expected to score %(expected)s, so you lost %(count)s points.",
        ),
        ngettext_noop(
            "The expected score was %(expected)s, so the rating lost %(count)s point.",
            "The expected score was %(expected)s, so the rating lost %(count)s points.",
        ),
    ),
}
_PROVISIONAL_CHANGE = {
    1: Wording(
        ngettext_noop(
            "You were expected to score %(expected)s, so you gained %(count)s point (new ratings "
            "move faster).",
            "You were expected to score %(expected)s, so you gained %(count)s points (new ratings "
            "move faster).",
        ),
        ngettext_noop(
            "The expected score was %(expected)s, so the rating gained %(count)s point (new "
            "ratings move faster).",
            "The expected score was %(expected)s, so the rating gained %(count)s points (new "
            "ratings move faster).",
        ),
    ),
    -1: Wording(
        ngettext_noop(
            "You were expected to score %(expected)s, so you lost %(count)s point (new ratings "
            "move faster).",
            "You were expected to score %(expected)s, so you lost %(count)s points (new ratings "
            "move faster).",
        ),
        ngettext_noop(
            "The expected score was %(expected)s, so the rating lost %(count)s point (new ratings "
            "move faster).",
            "The expected score was %(expected)s, so the rating lost %(count)s points (new "
            "ratings move faster).",
        ),
    ),
}
_CHANGE_TO_A_MOVED_RATING = {
    1: Wording(
        ngettext_noop(
            "You were expected to score %(expected)s, so you gained %(count)s point, after your "
            "rating had already moved from %(rating)s to %(before)s during the game.",
            "You were expected to score %(expected)s, so you gained %(count)s points, after your "
            "rating had already moved from %(rating)s to %(before)s during the game.",
        ),
        ngettext_noop(
            "The expected score was %(expected)s, so the rating gained %(count)s point, after it "
            "had already moved from %(rating)s to %(before)s during the game.",
            "The expected score was %(expected)s, so the rating gained %(count)s points, after it "
            "had already moved from %(rating)s to %(before)s during the game.",
        ),
    ),
    0: Wording(
        gettext_noop(
            "You scored about the %(expected)s that was expected, so this game changed nothing, "
            "but your rating had already moved from %(rating)s to %(before)s during the game."
        ),
        gettext_noop(
            "The score was about the %(expected)s that was expected, so this game changed "
            "nothing, but the rating had already moved from %(rating)s to %(before)s during the "
            "game."
        ),
    ),
    -1: Wording(
        ngettext_noop(
            "You were expected to score %(expected)s, so you lost %(count)s point, after your "
            "rating had already moved from %(rating)s to %(before)s during the game.",
            "You were expected to score %(expected)s, so you lost %(count)s points, after your "
            "rating had already moved from %(rating)s to %(before)s during the game.",
        ),
        ngettext_noop(
            "The expected score was %(expected)s, so the rating lost %(count)s point, after it "
            "had already moved from %(rating)s to %(before)s during the game.",
            "The expected score was %(expected)s, so the rating lost %(count)s points, after it "
            "had already moved from %(rating)s to %(before)s during the game.",
        ),
    ),
}
_CHANGE_AT_THE_FLOOR = {
    0: Wording(
        gettext_noop(
            "You were expected to score %(expected)s, but you lost no points, because no rating "
            "goes below %(floor)s."
        ),
        gettext_noop(
            "The expected score was %(expected)s, but no points were lost, because no rating goes "
            "below %(floor)s."
        ),
    ),
    -1: Wording(
        ngettext_noop(
            "You were expected to score %(expected)s, but you lost only %(count)s point, because "
            "no rating goes below %(floor)s.",
            "You were expected to score %(expected)s, but you lost only %(count)s points, because "
            "no rating goes below %(floor)s.",
        ),
        ngettext_noop(
            "The expected score was %(expected)s, but the rating lost only %(count)s point, "
            "because no rating goes below %(floor)s.",
            "The expected score was %(expected)s, but the rating lost only %(count)s points, "
            "because no rating goes below %(floor)s.",
        ),
    ),
}
# Players can always see their own games.
_HIDDEN_GAME = {
    1: ngettext_noop(
        "The rating gained %(count)s point in a game that only its group can see.",
        "The rating gained %(count)s points in a game that only its group can see.",
    ),
    0: gettext_noop("The rating stayed at %(after)s in a game that only its group can see."),
    -1: ngettext_noop(
        "The rating lost %(count)s point in a game that only its group can see.",
        "The rating lost %(count)s points in a game that only its group can see.",
    ),
}

_CORRECTIONS = {
    (Kind.ADJUSTMENT, 1): Wording(
        ngettext_noop(
            "An admin raised your rating by %(count)s point, from %(before)s to %(after)s.",
            "An admin raised your rating by %(count)s points, from %(before)s to %(after)s.",
        ),
        ngettext_noop(
            "An admin raised this player’s rating by %(count)s point, from %(before)s to "
            "%(after)s.",
            "An admin raised this player’s rating by %(count)s points, from %(before)s to "
            "%(after)s.",
        ),
    ),
    (Kind.ADJUSTMENT, 0): Wording(
        gettext_noop("An admin kept your rating at %(after)s."),
        gettext_noop("An admin kept this player’s rating at %(after)s."),
    ),
    (Kind.ADJUSTMENT, -1): Wording(
        ngettext_noop(
            "An admin lowered your rating by %(count)s point, from %(before)s to %(after)s.",
            "An admin lowered your rating by %(count)s points, from %(before)s to %(after)s.",
        ),
        ngettext_noop(
            "An admin lowered this player’s rating by %(count)s point, from %(before)s to "
            "%(after)s.",
            "An admin lowered this player’s rating by %(count)s points, from %(before)s to "
            "%(after)s.",
        ),
    ),
    (Kind.UNDO, 1): Wording(
        ngettext_noop(
            "An admin undid an earlier change to your rating. You got %(count)s point back.",
            "An admin undid an earlier change to your rating. You got %(count)s points back.",
        ),
        ngettext_noop(
            "An admin undid an earlier change to this player’s rating. They got %(count)s point "
            "back.",
            "An admin undid an earlier change to this player’s rating. They got %(count)s points "
            "back.",
        ),
    ),
    (Kind.UNDO, 0): Wording(
        gettext_noop(
            "An admin undid an earlier change to your rating. That change no longer made a "
            "difference, so your rating stayed at %(after)s."
        ),
        gettext_noop(
            "An admin undid an earlier change to this player’s rating. That change no longer made "
            "a difference, so their rating stayed at %(after)s."
        ),
    ),
    (Kind.UNDO, -1): Wording(
        ngettext_noop(
            "An admin undid an earlier change to your rating. You gave back %(count)s point.",
            "An admin undid an earlier change to your rating. You gave back %(count)s points.",
        ),
        ngettext_noop(
            "An admin undid an earlier change to this player’s rating. They gave back %(count)s "
            "point.",
            "An admin undid an earlier change to this player’s rating. They gave back %(count)s "
            "points.",
        ),
    ),
    (Kind.VOID, 1): Wording(
        ngettext_noop(
            "One of your games was voided, so it no longer counts. You got back the %(count)s "
            "point that you lost in it.",
            "One of your games was voided, so it no longer counts. You got back the %(count)s "
            "points that you lost in it.",
        ),
        ngettext_noop(
            "One of this player’s games was voided, so it no longer counts. They got back the "
            "%(count)s point that they lost in it.",
            "One of this player’s games was voided, so it no longer counts. They got back the "
            "%(count)s points that they lost in it.",
        ),
    ),
    (Kind.VOID, 0): Wording(
        gettext_noop(
            "One of your games was voided, so it no longer counts. There were no points left to "
            "return, so your rating stayed at %(after)s."
        ),
        gettext_noop(
            "One of this player’s games was voided, so it no longer counts. There were no points "
            "left to return, so their rating stayed at %(after)s."
        ),
    ),
    (Kind.VOID, -1): Wording(
        ngettext_noop(
            "One of your games was voided, so it no longer counts. You gave back %(count)s point "
            "that you gained in it.",
            "One of your games was voided, so it no longer counts. You gave back %(count)s points "
            "that you gained in it.",
        ),
        ngettext_noop(
            "One of this player’s games was voided, so it no longer counts. They gave back "
            "%(count)s point that they gained in it.",
            "One of this player’s games was voided, so it no longer counts. They gave back "
            "%(count)s points that they gained in it.",
        ),
    ),
    (Kind.REFUND, 1): Wording(
        ngettext_noop(
            "An admin gave you back the %(count)s point that you lost in a game. The game still "
            "counts as played.",
            "An admin gave you back the %(count)s points that you lost in a game. The game still "
            "counts as played.",
        ),
        ngettext_noop(
            "An admin gave this player back the %(count)s point that they lost in a game. The "
            "game still counts as played.",
            "An admin gave this player back the %(count)s points that they lost in a game. The "
            "game still counts as played.",
        ),
    ),
}
_OPENING = Wording(
    gettext_noop(
        "Your rating here started at %(after)s, which you brought from elsewhere. It is neither a "
        "gain nor a loss."
    ),
    gettext_noop(
        "This player’s rating here started at %(after)s, which they brought from elsewhere. It is "
        "neither a gain nor a loss."
    ),
)


def explain(entry: Entry, reader: int | None, *, is_hidden: bool = False) -> str:
    """Explain an entry to the player with the id `reader`, or with None to anyone.

    `is_hidden` says that the reader may not see the entry's game.
    """
    size, sign = abs(entry.change), _sign(entry.change)
    numbers: dict[str, object] = {"count": size, "before": entry.before, "after": entry.after}
    if entry.kind == Kind.OPENING:
        wordings = [_OPENING]
    elif entry.kind != Kind.GAME:
        wordings = [_CORRECTIONS[Kind(entry.kind), sign]]
    elif is_hidden:
        return filled(_HIDDEN_GAME[sign], numbers)
    else:
        rating, opponent, k, score = cast(
            tuple[int, int, int, float], (entry.rating, entry.opponent_rating, entry.k, entry.score)
        )
        gap, expected = abs(opponent - rating), percentage(entry.expected or 0)
        numbers |= {"gap": gap, "expected": expected, "rating": rating, "floor": FLOOR}
        if entry.change != elo.change(rating, opponent, k, score):
            changes = _CHANGE_AT_THE_FLOOR
        elif entry.before != rating:
            changes = _CHANGE_TO_A_MOVED_RATING
        else:
            changes = _PROVISIONAL_CHANGE if sign and k == elo.K_PROVISIONAL else _CHANGE
        wordings = [_RESULTS[score, _sign(opponent - rating)], changes[sign]]
    is_own = reader == entry.player_id
    return joined(filled(each.own if is_own else each.other, numbers) for each in wordings)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
