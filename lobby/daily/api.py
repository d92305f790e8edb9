"""HTTP routes for daily games and their offers."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Annotated, cast

from django.http import HttpRequest
from ninja import Field, Path, Router, Schema

from chessdada.live.process.serving import process_of
from chessdada.players import schemas as players
from chessdada.players.groups.visibility import viewer_of
from chessdada.players.sign_in import callers
from chessdada.web import scopes
from games import schemas as games
from games.live.reading import GameReader
from games.models import ID, find_game
from games.rules.terms import MAX_DAYS, DaysAMove
from lobby.daily import listing, offers
from lobby.models import Table
from lobby.schemas import HostColor
from lobby.tables import seating

router = Router(tags=["daily"], auth=callers.SIGNED_IN)

OfferId = Annotated[str, Path(pattern=f"^{ID}$")]


class DailyOfferIn(Schema):
    room: str
    days: int = Field(strict=True, description=f"For each move, from 1 to {MAX_DAYS}.")
    color: HostColor | None = None
    invite: str | None = Field(None, description="The only player who may accept.")


@dataclass(frozen=True)
class DailyOffer:
    id: str
    host: players.Player
    invited: str | None
    room: str
    days: int
    color: HostColor
    rated: bool
    lapses_at: datetime


def _described(row: Table) -> DailyOffer:
    return DailyOffer(
        id=row.id,
        host=players.player(row.host),
        invited=row.invited.username if row.invited else None,
        room=row.room.slug,
        days=cast(int, row.days),
        color=cast(HostColor, row.color),
        rated=row.rated,
        lapses_at=datetime.fromtimestamp(cast(int, row.lapses_at) / 1000, UTC),
    )


@router.post("/offers", response=DailyOffer)
def make_daily_offer(request: HttpRequest, body: DailyOfferIn) -> DailyOffer:
    host = callers.require_scope(request, scopes.TO_INVITE if body.invite else scopes.TO_PLAY)
    offer = seating.Offer(
        body.room, DaysAMove(body.days), body.color or "random", invite=body.invite
    )
    return _described(offers.change(request, partial(seating.open_table, host.id, offer)))


@router.get("/offers", response=list[DailyOffer])
def daily_offers(request: HttpRequest) -> list[DailyOffer]:
    """Those that the caller made or may accept."""
    if callers.require_scope(request, scopes.TO_SEE_INVITATIONS).guest:
        return []
    found = listing.offers(viewer_of(request), process_of(request).clock.now())
    return [_described(each) for each in found]


@router.post("/offers/{id}/accept", response=games.Game)
def accept_daily_offer(request: HttpRequest, id: OfferId) -> games.Game:
    player = callers.require_scope(request, scopes.TO_INVITE)
    offers.change(request, partial(offers.accept, player.id, id))
    return process_of(request)[GameReader].describe(find_game(id))


@router.delete("/offers/{id}", response=DailyOffer)
def close_daily_offer(request: HttpRequest, id: OfferId) -> DailyOffer:
    """Withdraws the caller's offer, or declines one that names them."""
    player = callers.require_scope(request, scopes.TO_INVITE)
    return _described(offers.change(request, partial(offers.close, player.id, id)))


@router.get("/games", response=list[games.Game])
def daily_games(request: HttpRequest) -> list[games.Game]:
    """The caller's games in progress: their move first, and then the most urgent first."""
    reader, player = process_of(request)[GameReader], callers.require_player(request)
    return [own.game for own in listing.games(reader, player.id)]
