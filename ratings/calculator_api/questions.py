"""What each calculator is asked."""

from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, Field, StrictBool, model_validator

from chessdada.refusal import BadMessage
from ratings.calculator_api import fields
from ratings.calculators import fide, scores
from ratings.calculators.terms import NO_GAMES, Color, Method, Played


class Pairing(BaseModel):
    rating: fields.Rating
    opponent: fields.Opponent


class StakeQuestion(Pairing):
    games: fields.PastGames


class GameResult(BaseModel):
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
    rating: fields.Rating


class _WithK(_Rated):
    k: fields.K | None = None
    rated_games: fields.PastGames | None = Field(None, description="In place of `k`.")
    junior: StrictBool | None = None
    reached_2400: StrictBool | None = None

    @model_validator(mode="before")
    @classmethod
    def _facts_given_as_k(cls, body: Any) -> Any:
        if isinstance(body, dict) and isinstance(facts := body.get("k"), dict):
            known = facts.keys() & {"rated_games", "junior", "reached_2400"}
            return body | {name: facts[name] for name in known} | {"k": None} if known else body
        return body

    def factor(self) -> fide.Factor | None:
        if (self.rated_games, self.junior, self.reached_2400) == (None, None, None):
            return fide.Factor(self.k) if self.k else None
        if self.k:
            raise BadMessage("Give K or the facts that decide it, not both.", "k")
        return fide.k_factor(
            self.rating, self.rated_games, bool(self.junior), bool(self.reached_2400)
        )


class _WithGames(BaseModel):
    games: (
        Annotated[list[GameResult], fields.checked_by(fields.some_games, list[GameResult])] | None
    ) = None
    text: fields.Text | None = Field(None, description="In place of `games`: a game on each line.")

    def played(self) -> list[Played]:
        if self.games and self.text:
            raise BadMessage("Give games or text, not both.", "text")
        if self.games:
            return [game.played() for game in self.games]
        if self.text:
            return self.text
        raise BadMessage(NO_GAMES, "games")


class GameQuestion(GameResult, _WithK):
    method: Method = "formula"


class TournamentQuestion(_WithGames, _WithK):
    method: Method = "fide"
    sequential: StrictBool = Field(False, description="Round after each game, as chess sites do.")


class InitialQuestion(BaseModel):
    average_opponent: fields.Average
    games: fields.Games
    score: fields.Total


class _WithPriorGames(_Rated):
    prior_games: fields.PastGames


class UsChessQuestion(_WithGames, _WithPriorGames):
    pass
