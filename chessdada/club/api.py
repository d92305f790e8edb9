"""The HTTP route for recording results."""

from dataclasses import dataclass, replace
from datetime import date

from django.http import HttpRequest
from ninja import Field, Router, Schema

from chessdada.club.questions import THE_REST
from chessdada.club.results import checking
from chessdada.club.results.dating import Dating
from chessdada.club.results.repeat_questions import ANOTHER_GAME
from chessdada.club.results.written import Written
from chessdada.db import pacing
from chessdada.files.problems import Place, refuse_any
from chessdada.players.groups import authority
from chessdada.players.groups.visibility import viewer_of
from chessdada.players.sign_in.callers import SIGNED_IN, require_scope
from chessdada.web import scopes
from chessdada.web.days import site_date
from ratings import schemas
from ratings.recorded import Batch

router = Router(tags=["ratings"])


class GameIn(Schema):
    white: str = Field(description="A handle or a full name.")
    black: str
    result: str = Field(examples=["1-0"])
    played_on: date | None = Field(None, description="Today, if it is not given.")
    event: str | None = None
    round: str | int | None = None


class ResultsIn(Schema):
    games: list[GameIn] = Field(min_length=1, max_length=pacing.MAX_ALL_OR_NOTHING)
    preview: bool = False
    again: bool = Field(False, description="Add games even if they were recorded before.")


@dataclass(frozen=True)
class PlayersEntry(schemas.Entry):
    player: str


@dataclass(frozen=True)
class Recorded:
    added: int
    skipped: int  # recorded before, forfeited, or without a result
    entries: list[PlayersEntry]


@router.post("/results", response=Recorded, auth=SIGNED_IN)
def record_results(request: HttpRequest, body: ResultsIn) -> Recorded:
    """Rate games that were played on real boards, all or none. Only an organiser may."""
    require_scope(request, scopes.SIGN_IN_ONLY)
    authority.check_organiser(viewer := viewer_of(request))
    written = [_written(number, game) for number, game in enumerate(body.games, 1)]
    answers = {f"{THE_REST}:games": ANOTHER_GAME} if body.again else {}
    checked = checking.check(written, viewer, Dating(), answers, is_from_a_program=True)
    for question in checked.repeats:
        question.text += " If it is another game, send it with `again`."
    refuse_any(each._replace(option="") for each in checked.obstacles())
    batch = Batch(replace(game, again=body.again) for game in checked.games)
    parts = [batch.preview()] if body.preview else list(batch.apply(viewer.player))
    entries = [
        PlayersEntry(**vars(schemas.entry(entry, viewer)), player=entry.player.username)
        for part in parts
        for entry in part.entries
    ]
    added = sum(len(part.added) for part in parts)
    if body.preview:  # Its games have no ids yet.
        entries = [replace(entry, game=None) for entry in entries]
    return Recorded(added, len(written) - added, entries)


def _written(number: int, game: GameIn) -> Written:
    day, round = game.played_on or site_date(), "" if game.round is None else game.round
    players = (game.white.strip(), game.black.strip())
    place = Place(number, is_a_game=True)
    return Written(place, day.isoformat(), *players, game.result, game.event or "", str(round))
