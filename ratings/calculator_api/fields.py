"""Defines the calculators' JSON fields, each of which is refused in words that a page can show."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import BeforeValidator, InstanceOf, WithJsonSchema
from pydantic_core import PydanticCustomError

from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.words import Text, gettext, gettext_lazy
from ratings.calculators import lists, scores
from ratings.calculators.lists.reading import NO_COLUMN
from ratings.calculators.terms import (
    HIGHEST,
    LOWEST,
    MAX_GAMES,
    MAX_K,
    MAX_PAST_GAMES,
    NO_GAMES,
)


def checked_by(check: Callable[[Any], Any], takes: Any) -> BeforeValidator:
    """Make a validator from `check`, whose input is documented as the type `takes`.

    A refusal becomes a pydantic error, because pydantic knows where in the body the value is.
    """

    def validate(value: Any) -> Any:
        try:
            return check(value)
        except Refusal as refusal:
            context = {"message": refusal.message}
            raise PydanticCustomError(Code.BAD_MESSAGE.value, "{message}", context) from None

    return BeforeValidator(validate, json_schema_input_type=takes)


def _number(what: Text, lowest: int, highest: int, *, whole: bool = True) -> BeforeValidator:
    """Make a validator for a number in a range. `what` names the field in its refusal."""

    def check(value: Any) -> Any:
        # The exact type keeps out booleans, and the range keeps out NaN.
        if type(value) in (int, float) and lowest <= value <= highest and not (whole and value % 1):
            return value
        if whole:
            raise BadMessage(
                gettext(
                    "%(what)s must be a whole number from %(lowest)s to %(highest)s.",
                    what=what,
                    lowest=lowest,
                    highest=highest,
                )
            )
        raise BadMessage(
            gettext(
                "%(what)s must be a number from %(lowest)s to %(highest)s.",
                what=what,
                lowest=lowest,
                highest=highest,
            )
        )

    schema = {"type": "integer" if whole else "number", "minimum": lowest, "maximum": highest}
    return checked_by(check, Annotated[float, WithJsonSchema(schema)])


def _score(value: Any) -> str:
    """Validate a score and return it as text, to be read once the player's colour is known."""
    if type(value) not in (int, float, str) or value == "":
        raise BadMessage(gettext("The score must be a win, a draw or a loss: 1, 0.5 or 0."))
    written = "0" if value == 0 else str(value)
    scores.read(written)
    return written


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise BadMessage("The list must be text, with a game on each line.")
    return value


def some_games(value: Any) -> Any:
    """Refuse a list of games that is empty or too long."""
    if isinstance(value, list) and not 1 <= len(value) <= MAX_GAMES:
        raise BadMessage(lists.TOO_MANY if value else NO_GAMES)
    return value


_SCORE_SCHEMA = {
    "anyOf": [{"type": "number", "enum": [1, 0.5, 0]}, {"type": "string"}],
    "examples": [1, "½-½", "loss"],
}

Rating = Annotated[int, _number(gettext_lazy("The rating"), LOWEST, HIGHEST)]
Opponent = Annotated[int, _number(gettext_lazy("The opponent’s rating"), LOWEST, HIGHEST)]
Average = Annotated[
    float, _number(gettext_lazy("The average rating"), LOWEST, HIGHEST, whole=False)
]
K = Annotated[int, _number("K", 1, MAX_K)]
PastGames = Annotated[int, _number(gettext_lazy("The number of games"), 0, MAX_PAST_GAMES)]
Games = Annotated[int, _number(gettext_lazy("The number of games"), 1, MAX_GAMES)]
Total = Annotated[float, _number(gettext_lazy("The score"), 0, MAX_GAMES, whole=False)]
Score = Annotated[str, checked_by(_score, Annotated[str, WithJsonSchema(_SCORE_SCHEMA)])]
# Unlike `str`, `InstanceOf` lets half an emoji in a name pass.
ListText = Annotated[InstanceOf[str], checked_by(_text, str)]
Column = Annotated[int, _number(gettext_lazy("A column"), 1, lists.MAX_LINE_LENGTH)]
ColumnOrNone = Annotated[int, _number(gettext_lazy("A column"), NO_COLUMN, lists.MAX_LINE_LENGTH)]
