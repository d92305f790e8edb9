"""HTTP routes for tournaments."""

from datetime import datetime
from typing import Annotated, Literal

from django.http import HttpRequest, StreamingHttpResponse
from ninja import Body, Field, Path, Query, Router, Schema

from chessdada.live.process.serving import process_of
from chessdada.players import accounts
from chessdada.players.groups import authority
from chessdada.players.groups.visibility import viewer_of
from chessdada.players.models import Player
from chessdada.players.sign_in import callers
from chessdada.players.sign_in.callers import SIGNED_IN
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.web import scopes
from chessdada.web.downloads import CSV, PGN, documented_as
from chessdada.web.paging import Page, Paging, page_of
from chessdada.words import gettext
from lobby.tournaments import (
    attendance,
    director,
    entries,
    exports,
    results,
    rounds,
    running,
    schemas,
    systems,
    terms,
)
from lobby.tournaments.models import Tournament
from lobby.tournaments.rules.crosstable import Result

router = Router(tags=["tournaments"])

Number = Annotated[int, Path(ge=0, le=1_000_000)]


class EntryIn(Schema):
    name: str | None = Field(default=None, description="The caller, if it is not given.")


class ByeIn(Schema):
    points: float = 0
    club_duty: bool = Field(default=False, description="For Keizer.")


class RoundIn(Schema):
    present: list[str] | None = Field(
        default=None,
        max_length=1000,
        description="Who is here. Newcomers are entered, and everyone else misses this round.",
    )
    deadline: datetime | None = None
    rematches: bool = Field(
        default=False, description="Allow as few as there can be, at a dead end."
    )


class TimeIn(Schema):
    starts_at: datetime | None = Field(description="Null takes the round's own time away.")


class ResultIn(Schema):
    result: Result | None
    reason: str | None = Field(None, description="Needed to change a result that has been rated.")
    white: str | None = Field(None, description="It is refused unless this player has White.")
    black: str | None = Field(None, description="It is refused unless this player has Black.")
    recorded_game: str | None = Field(
        None,
        description="Needed if the game may have been recorded already: that game's id, "
        "or `another`.",
    )


NO_ENTRY, NO_ROUND = EntryIn(), RoundIn()  # These two bodies may be left out.


def _seen(request: HttpRequest, id: str) -> Tournament:
    return Tournament.objects.find(id, viewer_of(request))


def _organiser(request: HttpRequest, id: str) -> Player:
    organiser = callers.require_scope(request, scopes.SIGN_IN_ONLY)
    _seen(request, id).check_organiser(viewer_of(request))
    return organiser


def _named(request: HttpRequest, id: str, name: str | None) -> Player:
    """Return the caller or, for an organiser, whoever is named."""
    caller = callers.require_scope(request, scopes.TO_PLAY)
    _seen(request, id)
    if name is None or name.lower() == caller.username.lower():
        return caller
    _organiser(request, id)
    return accounts.find(name)


@router.post("", response=schemas.Tournament, auth=SIGNED_IN)
def create(request: HttpRequest, body: terms.Terms) -> schemas.Tournament:
    callers.require_scope(request, scopes.SIGN_IN_ONLY)
    authority.check_organiser(viewer := viewer_of(request))
    return tournament(request, terms.create(body, viewer).id)


@router.get("", response=Page[schemas.Tournament])
def tournaments(
    request: HttpRequest,
    paging: Query[Paging],
    status: Literal["planned", "running", "finished"] | None = None,
) -> Page[schemas.Tournament]:
    """The newest first."""
    found = schemas.described().seen_by(viewer_of(request)).order_by("-created_at", "id")
    return page_of(found.filter(status=status) if status else found, paging, schemas.tournament)


@router.get("/{id}", response=schemas.Tournament)
def tournament(request: HttpRequest, id: str) -> schemas.Tournament:
    return schemas.tournament(schemas.described().find(id, viewer_of(request)))


@router.post("/{id}/entries", response=schemas.Tournament, auth=SIGNED_IN)
def enter(request: HttpRequest, id: str, body: Body[EntryIn] = NO_ENTRY) -> schemas.Tournament:
    """Enters a player, or brings them back."""
    entries.enter(id, [_named(request, id, body.name)], viewer_of(request))
    return tournament(request, id)


@router.delete("/{id}/entries/{name}", response=schemas.Tournament, auth=SIGNED_IN)
def withdraw(request: HttpRequest, id: str, name: str, remove: bool = False) -> schemas.Tournament:
    """With `remove`, an organiser keeps the player from coming back by themselves."""
    entries.withdraw(id, _named(request, id, name), viewer_of(request), for_good=remove)
    return tournament(request, id)


@router.put("/{id}/rounds/{n}/byes/{name}", response=schemas.Tournament, auth=SIGNED_IN)
def sit_out(request: HttpRequest, id: str, n: Number, name: str, body: ByeIn) -> schemas.Tournament:
    player = _named(request, id, name)
    entries.sit_out(id, n, player, body.points, viewer_of(request), duty=body.club_duty)
    return tournament(request, id)


@router.delete("/{id}/rounds/{n}/byes/{name}", response=schemas.Tournament, auth=SIGNED_IN)
def take_back_bye(request: HttpRequest, id: str, n: Number, name: str) -> schemas.Tournament:
    entries.sit_out(id, n, _named(request, id, name), None, viewer_of(request))
    return tournament(request, id)


@router.post("/{id}/start", response=schemas.Tournament, auth=SIGNED_IN)
def start(request: HttpRequest, id: str) -> schemas.Tournament:
    _organiser(request, id)
    running.start(id, director.moment_of(process_of(request)))
    director.direct_now(process_of(request), id)
    return tournament(request, id)


@router.post("/{id}/finish", response=schemas.Tournament, auth=SIGNED_IN)
def finish(request: HttpRequest, id: str) -> schemas.Tournament:
    organiser = _organiser(request, id)
    running.finish(id, director.moment_of(process_of(request)), organiser.id)
    return tournament(request, id)


@router.post("/{id}/confirm", response=schemas.Tournament, auth=SIGNED_IN)
def confirm(request: HttpRequest, id: str) -> schemas.Tournament:
    """Rates the typed results of a round robin that is not live."""
    results.confirm(id, _organiser(request, id))
    return tournament(request, id)


@router.put("/{id}/rounds/{n}", response=schemas.PairedRound, auth=SIGNED_IN)
def pair(
    request: HttpRequest, id: str, n: Number, body: Body[RoundIn] = NO_ROUND
) -> schemas.PairedRound:
    organiser, deadline = _organiser(request, id), terms.checked_moment(body.deadline, "deadline")
    if body.present is not None:
        attendance.mark(id, n, attendance.named(body.present), viewer_of(request))
    rounds.pair(id, n, organiser.id, allow_rematches=body.rematches)
    if deadline:
        rounds.set_deadline(id, n, deadline)
    return round(request, id, n)


@router.put("/{id}/rounds/{n}/time", response=schemas.Tournament, auth=SIGNED_IN)
def set_time(request: HttpRequest, id: str, n: Number, body: TimeIn) -> schemas.Tournament:
    """Gives a round of a live tournament its own time."""
    _organiser(request, id)
    rounds.set_time(id, n, body.starts_at)
    director.direct_now(process_of(request), id)
    return tournament(request, id)


@router.get("/{id}/rounds/{n}", response=schemas.PairedRound)
def round(request: HttpRequest, id: str, n: Number) -> schemas.PairedRound:
    if found := _seen(request, id).paired.filter(number=n).first():
        return schemas.round(found)
    raise Refusal(Code.NOT_FOUND, gettext("Round %(n)s has not been paired.", n=n))


@router.put("/{id}/rounds/{n}/boards/{board}", response=schemas.PairedRound, auth=SIGNED_IN)
def type_result(
    request: HttpRequest, id: str, n: Number, board: Number, body: ResultIn
) -> schemas.PairedRound:
    organiser, shown = _organiser(request, id), results.Shown(body.white, body.black)
    result, reason = body.result or "", body.reason or ""
    results.type_result(id, n, board, result, organiser, reason, shown, body.recorded_game)
    return round(request, id, n)


@router.post("/{id}/rounds/{n}/boards/{board}/ready", response=schemas.PairedRound, auth=SIGNED_IN)
def say_ready(request: HttpRequest, id: str, n: Number, board: Number) -> schemas.PairedRound:
    """In arranged play, the game starts when both of its players have called this."""
    player = _named(request, id, None)
    running.say_ready(id, n, board, player.id, director.moment_of(process_of(request)))
    return round(request, id, n)


@router.get("/{id}/standings", response=Page[schemas.Standing])
def standings(request: HttpRequest, id: str, paging: Query[Paging]) -> Page[schemas.Standing]:
    system, cursor = systems.of(_seen(request, id)), paging.cursor or "0"
    if not (cursor.isascii() and cursor.isdecimal() and len(cursor) < 6):
        raise BadMessage("That cursor is not this list's.", "cursor")
    first, last = int(cursor), int(cursor) + paging.limit
    return Page(
        schemas.standings(system, first, last),
        str(last) if last < len(system.standings) else None,
    )


@router.get("/{id}/standings.csv", openapi_extra=documented_as(CSV))
def standings_csv(request: HttpRequest, id: str) -> StreamingHttpResponse:
    return exports.as_csv(_seen(request, id), viewer_of(request))


@router.get("/{id}/trf", openapi_extra=documented_as(exports.TRF))
def trf(request: HttpRequest, id: str) -> StreamingHttpResponse:
    return exports.as_trf(_seen(request, id), viewer_of(request))


@router.get("/{id}/games.pgn", openapi_extra=documented_as(PGN))
def games_pgn(request: HttpRequest, id: str) -> StreamingHttpResponse:
    return exports.as_pgn(_seen(request, id), request)
