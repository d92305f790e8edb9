"""HTTP routes for series."""

from django.http import HttpRequest, StreamingHttpResponse
from ninja import Query, Router

from chessdada.players.groups.visibility import viewer_of
from chessdada.players.sign_in import callers
from chessdada.players.sign_in.callers import SIGNED_IN
from chessdada.web import scopes
from chessdada.web.downloads import CSV, documented_as
from chessdada.web.paging import Page, Paging, page_of, page_of_sorted
from lobby.series import editing, exports, schemas, standings
from lobby.series.editing import SeriesTerms
from lobby.series.models import Series
from lobby.series.scoring import DECIMALS

router = Router(tags=["series"])


@router.post("", response=schemas.Series, auth=SIGNED_IN)
def create_series(request: HttpRequest, body: SeriesTerms) -> schemas.Series:
    callers.require_scope(request, scopes.SIGN_IN_ONLY)
    viewer = viewer_of(request)
    return schemas.series(editing.create(body, viewer), viewer)


@router.get("", response=Page[schemas.Series])
def all_series(request: HttpRequest, paging: Query[Paging]) -> Page[schemas.Series]:
    """The newest first."""
    viewer = viewer_of(request)
    found = Series.objects.seen_by(viewer).newest_first()
    return page_of(found, paging, lambda row: schemas.series(row, viewer))


@router.get("/{id}", response=schemas.Series)
def one_series(request: HttpRequest, id: str) -> schemas.Series:
    viewer = viewer_of(request)
    return schemas.series(Series.objects.find(id, viewer), viewer)


@router.put("/{id}", response=schemas.Series, auth=SIGNED_IN)
def change_series(request: HttpRequest, id: str, body: SeriesTerms) -> schemas.Series:
    callers.require_scope(request, scopes.SIGN_IN_ONLY)
    viewer = viewer_of(request)
    return schemas.series(editing.change(id, body, viewer), viewer)


@router.delete("/{id}", response=schemas.Series, auth=SIGNED_IN)
def delete_series(request: HttpRequest, id: str) -> schemas.Series:
    """Answers with the series as it was. Its tournaments stay."""
    callers.require_scope(request, scopes.SIGN_IN_ONLY)
    deleted = one_series(request, id)
    editing.delete(id, viewer_of(request))
    return deleted


@router.get("/{id}/standings", response=Page[schemas.SeriesStanding])
def series_standings(
    request: HttpRequest, id: str, paging: Query[Paging]
) -> Page[schemas.SeriesStanding]:
    viewer = viewer_of(request)
    table = standings.table(Series.objects.find(id, viewer), viewer, request)
    page = page_of_sorted(table.rows, _position, paging, f"The series {id}")
    return Page([schemas.standing(row, table.tournaments) for row in page.items], page.next)


@router.get("/{id}/standings.csv", openapi_extra=documented_as(CSV))
def series_csv(request: HttpRequest, id: str) -> StreamingHttpResponse:
    series = Series.objects.find(id, viewer := viewer_of(request))
    return exports.as_csv(series, standings.table(series, viewer, request), viewer)


def _position(row: standings.Row) -> list[int]:
    return [-round(row.points * 10**DECIMALS), row.player.id]
