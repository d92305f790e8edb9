"""Lists that are read a page at a time, by a cursor that stays right while rows are added."""

from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from asgiref.sync import sync_to_async
from django.core import signing
from django.db.models import Model, Q, QuerySet
from ninja import Field, Schema

from chessdada.wire import pool
from chessdada.wire.refusal import Code, Refusal

Row = TypeVar("Row", bound=Model)
Item = TypeVar("Item")

MOST_ITEMS = 200


class Paging(Schema):
    limit: int = Field(50, ge=1, le=MOST_ITEMS)
    cursor: str | None = Field(None, description="The `next` of the page before.")


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: list[Item]
    next: str | None


def page_of(rows: QuerySet[Row], paging: Paging, describe: Callable[[Row], Item]) -> Page[Item]:
    """One page of `rows`, whose `order_by` must tell every two rows apart."""
    order = [str(name) for name in rows.query.order_by]
    # A cursor is signed, so that what comes back is known to fit the query.
    signer = signing.Signer(salt=f"{rows.model.__name__} {order}")
    if paging.cursor:
        try:
            rows = rows.filter(_after(order, signer.unsign_object(paging.cursor)))
        except (signing.BadSignature, UnicodeError):
            raise Refusal(Code.BAD_MESSAGE, "That cursor is not this list's.", "cursor") from None
    found = list(rows[: paging.limit + 1])
    shown = found[: paging.limit]
    cursor = None
    if len(found) > len(shown):
        cursor = signer.sign_object([str(getattr(shown[-1], name.lstrip("-"))) for name in order])
    return Page([describe(row) for row in shown], cursor)


def _after(order: list[str], last: list[str]) -> Q:
    later, tied = Q(), Q()
    for name, value in zip(order, last, strict=True):
        field = name.lstrip("-")
        later |= tied & Q(**{f"{field}__{'lt' if name.startswith('-') else 'gt'}": value})
        tied &= Q(**{field: value})
    return later


async def stream(
    rows: QuerySet[Row], write: Callable[[Row], str], *, rows_at_once: int = MOST_ITEMS
) -> AsyncIterator[str]:
    """All of `rows` as text. Under ASGI, Django would read a plain iterator whole into memory."""
    paging = Paging(limit=rows_at_once, cursor=None)

    def next_page() -> Page[str]:
        try:
            return page_of(rows, paging, write)
        finally:
            pool.give_back()

    while True:
        page = await sync_to_async(next_page)()
        yield "".join(page.items)
        if page.next is None:
            return
        paging.cursor = page.next
