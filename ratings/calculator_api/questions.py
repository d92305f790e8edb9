"""Defines the body of each calculator's request."""

from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, Field, StrictBool, model_validator

from chessdada.refusal import BadMessage
from ratings.calculator_api import fields
from ratings.calculators import fide, lists, scores
from ratings.calculators.lists.reading import Columns, Reading
from ratings.calculators.terms import NO_GAMES, Color, Method, Played


class Pairing(BaseModel):
    """A player's rating and an opponent's."""

    rating: fields.Rating
    opponent: fields.Opponent


class StakeQuestion(Pairing):
    """Two ratings, and the number of rated games that the player has completed."""

    games: fields.PastGames


class GameResult(BaseModel):
    """An opponent's rating, and the player's score against them."""

    opponent: fields.Opponent
    score: fields.Score
    color: Color | None = Field(
        None,
        validation_alias=AliasChoices("color", "colour"),
        description="The side from which `1-0` is read.",
    )

    def played(self) -> Played:
        return Played(self.opponent, scores.read(self.score, self.color))


class _Rated(BaseModel):
    """Adds the player's rating to a request."""

    rating: fields.Rating


class _WithK(_Rated):
    """Adds K to a request, either as a number or as the facts from which FIDE decides it."""

    k: fields.K | None = None
    rated_games: fields.PastGames | None = Field(None, description="In place of `k`.")
    junior: StrictBool | None = None
    reached_2400: StrictBool | None = None

    @model_validator(mode="before")
    @classmethod
    def _facts_given_as_k(cls, body: Any) -> Any:
        """Accept the facts nested in an object under `k`, by moving them to the top level."""
        if isinstance(body, dict) and isinstance(facts := body.get("k"), dict):
            known = facts.keys() & {"rated_games", "junior", "reached_2400"}
            return body | {name: facts[name] for name in known} | {"k": None} if known else body
        return body

    def factor(self) -> fide.Factor | None:
        """Return the K that was given or that the facts decide, or None if there is neither."""
        if (self.rated_games, self.junior, self.reached_2400) == (None, None, None):
            return fide.Factor(self.k) if self.k else None
        if self.k:
            raise BadMessage("Give K or the facts that decide it, not both.", "k")
        return fide.k_factor(
            self.rating, self.rated_games, bool(self.junior), bool(self.reached_2400)
        )


class _WithColumns(BaseModel):
    """Adds corrections to how a list in `text` is read. Columns are counted from 1."""

    opponent_column: fields.Column | None = Field(None, description="The opponents' ratings.")
    score_column: fields.Column | None = None
    color_column: fields.ColumnOrNone | None = Field(None, description="0 if there is none.")
    player: str | None = Field(None, description="Your name, if the list names White and Black.")

    def examine(self, text: str) -> Reading:
        columns = Columns(self.opponent_column, self.score_column, self.color_column)
        return lists.examine(text, columns, self.player)


class ListQuestion(_WithColumns):
    """A list of games to read."""

    text: fields.ListText


class _WithGames(_WithColumns):
    """Adds games to a request, either as a list or as text."""

    games: (
        Annotated[list[GameResult], fields.checked_by(fields.some_games, list[GameResult])] | None
    ) = None
    text: fields.ListText | None = Field(
        None, description="In place of `games`: a game on each line."
    )

    def played(self) -> tuple[list[Played], list[str]]:
        """Return the games, and notes on how they were read. Refuse both forms, or neither."""
        if self.games and self.text is not None:
            raise BadMessage("Give games or text, not both.", "text")
        if self.games:
            return [game.played() for game in self.games], []
        if self.text is None:
            raise BadMessage(NO_GAMES, "games")
        reading = self.examine(self.text)
        return reading.played(), reading.notes


class GameQuestion(GameResult, _WithK):
    """One game to rate."""

    method: Method = "formula"


class TournamentQuestion(_WithGames, _WithK):
    """A tournament or a batch of games to rate."""

    method: Method = "fide"
    sequential: StrictBool = Field(False, description="Round after each game, as chess sites do.")


class InitialQuestion(BaseModel):
    """An unrated player's results against rated opponents."""

    average_opponent: fields.Average
    games: fields.Games
    score: fields.Total


class _WithPriorGames(_Rated):
    """Adds the number of games played before the event to a request."""

    prior_games: fields.PastGames


class UsChessQuestion(_WithGames, _WithPriorGames):
    """An event to rate by the US Chess formulas."""
