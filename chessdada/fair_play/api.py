"""The HTTP route for what the reviews of a player's games add up to."""

from django.http import HttpRequest
from ninja import Field, Router, Schema

from chessdada.fair_play import reviews
from chessdada.fair_play.measures import Level
from chessdada.fair_play.models import Assessment
from chessdada.players import accounts
from chessdada.players.sign_in import callers

router = Router(tags=["ratings"])


class FairPlay(Schema):
    games: int = Field(description="How many have been reviewed.")
    moves: int = Field(description="How many of the player's moves in those games count.")
    agreement: float | None = Field(description="The share that were the engine's choice.")
    chances_lost: float | None = Field(description="By the mean move, of 100 winning chances.")
    score: float | None = Field(description="The mean move's points, from 0 to 100.")
    cautious_score: float | None = Field(
        description="Less an allowance for luck. It gives the level."
    )
    level: Level


@router.get("/players/{name}/fair-play", response=FairPlay, auth=callers.SIGNED_IN)
def fair_play(request: HttpRequest, name: str) -> Assessment:
    """Evidence of engine use, for those who may view the ledger. It is never a verdict."""
    callers.require_ledger_reader(request)
    return reviews.assessment_of(accounts.find(name))
