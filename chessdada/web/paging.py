"""Reads lists a page at a time, by a cursor that stays right while rows are added."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.core import signing
from django.db.models import Q
from django.http import Http404, HttpRequest
from ninja import Field, Schema

from chessdada.db.ordered import Rows, first, order_of, parts_of
from chessdada.refusal import BadMessage, Refusal

Row = TypeVar("Row")
Item = TypeVar("Item")

MAX_ITEMS = 200
ROWS_AT_ONCE = 100


class Paging(Schema):
    """The query parameters that choose a page."""

    limit: int = Field(50, ge=1, le=MAX_ITEMS)
    cursor: str | None = Field(None, description="The `next` of the page before.")


@dataclass(frozen=True)
class Page(Generic[Item]):
    """One page of a list, with the cursor of the next page if there is one."""

    items: list[Item]
    next: str | None


@dataclass(frozen=True)
class PageOfRows(Page[Row]):
    following: Row | None  # the first row of the next page


def page_of(rows: Rows[Row], paging: Paging, describe: Callable[[Row], Item]) -> Page[Item]:
    """Return one page of `rows`, whose `order_by` must tell every two rows apart."""
    page = _read(rows, paging)
    return Page([describe(row) for row in page.items], page.next)


def page_of_sorted(
    rows: Sequence[Row], key: Callable[[Row], list[int]], paging: Paging, name: str
) -> Page[Row]:
    """Return one page of a list in memory, which is sorted by a key that tells its rows apart.

    A cursor is valid only for the list with the same `name`.
    """
    signer, start = signing.Signer(salt=name), 0
    if paging.cursor:
        start = bisect_right(rows, _last_read(signer, paging.cursor), key=key)
    shown = list(rows[start : start + paging.limit])
    has_more = start + paging.limit < len(rows)
    return Page(shown, signer.sign_object(key(shown[-1])) if has_more else None)


def _last_read(signer: signing.Signer, cursor: str) -> Any:
    try:
        return signer.unsign_object(cursor)
    except (signing.BadSignature, UnicodeError):
        raise BadMessage("That cursor is not this list's.", "cursor") from None


def _read(rows: Rows[Row], paging: Paging) -> PageOfRows[Row]:
    parts = parts_of(rows)
    order = order_of(parts[0])
    # A cursor is signed, so that what comes back is known to fit the query.
    signer = signing.Signer(salt=f"{parts[0].model.__name__} {order}")
    if paging.cursor:
        later = _after(order, _last_read(signer, paging.cursor))
        parts = tuple(part.filter(later) for part in parts)
    found = first(parts, paging.limit + 1)
    shown = found[: paging.limit]
    if len(found) == len(shown):
        return PageOfRows(shown, None, None)
    cursor = signer.sign_object([str(getattr(shown[-1], name.lstrip("-"))) for name in order])
    return PageOfRows(shown, cursor, found[-1])


def requested_page(
    request: HttpRequest, parameter: str, rows: Rows[Row], limit: int
) -> PageOfRows[Row]:
    """Return the page whose cursor is in a query parameter. A bad cursor gives a 404."""
    try:
        return _read(rows, Paging(limit=limit, cursor=request.GET.get(parameter)))
    except Refusal:
        raise Http404 from None


def _after(order: list[str], last: list[str]) -> Q:
    """Return the condition for rows that come after the one with the values `last`."""
    later, tied = Q(), Q()
    for name, value in zip(order, last, strict=True):
        later |= tied & _beyond(name, value)
        tied &= Q(**{name.lstrip("-"): value})
    # The first condition is redundant, but lets an index start from the right place.
    return _beyond(order[0], last[0], or_equal=True) & later


def _beyond(name: str, value: str, *, or_equal: bool = False) -> Q:
    """Return the condition that one field comes after a value, in that field's direction."""
    lookup = ("lt" if name.startswith("-") else "gt") + ("e" if or_equal else "")
    return Q(**{f"{name.lstrip('-')}__{lookup}": value})


def stream(
    rows: Rows[Row],
    write: Callable[[Row], str],
    *,
    rows_at_once: int = ROWS_AT_ONCE,
    most: int | None = None,
) -> Iterator[str]:
    """Yield `rows` as text, a page at a time. No cursor stays open between one and the next."""
    paging = Paging(limit=rows_at_once, cursor=None)
    while True:
        page = page_of(rows, paging, write)
        yield "".join(page.items[:most])
        most = None if most is None else max(0, most - len(page.items))
        if page.next is None or most == 0:
            return
        paging.cursor = page.next
