"""Where apps put their socket handlers, each in its `handlers` module."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from chessdada.live.messages import Id, Request
from chessdada.refusal import BadMessage
from chessdada.web.scopes import Needs

if TYPE_CHECKING:
    from chessdada.live.connection import Connection

R = TypeVar("R", bound=Request)

# A handler returns the fields to add to its `ack`, if any.
Handle = Callable[["Connection", R], Awaitable[dict[str, object] | None]]
# A timed one is also given the time at which its message arrived.
TimedHandle = Callable[["Connection", R, int], Awaitable[dict[str, object] | None]]

# Deep nesting overflows the parser, and it reports some bad escapes as bad UTF-8.
_UNREADABLE = (msgspec.DecodeError, RecursionError, UnicodeError)


@dataclass(frozen=True)
class Handler:
    decoder: msgspec.json.Decoder[Any]
    handle: TimedHandle[Any]
    needs: Needs | None


HANDLERS: dict[str, Handler] = {}


def handles(request: type[R], needs: Needs | None) -> Callable[[Handle[R]], Handle[R]]:
    def register(handle: Handle[R]) -> Handle[R]:
        handles_timed(request, needs)(lambda connection, sent, _: handle(connection, sent))
        return handle

    return register


def handles_timed(
    request: type[R], needs: Needs | None
) -> Callable[[TimedHandle[R]], TimedHandle[R]]:
    def register(handle: TimedHandle[R]) -> TimedHandle[R]:
        name = str(request.__struct_config__.tag)
        HANDLERS[name] = Handler(msgspec.json.Decoder(request), handle, needs)
        return handle

    return register


class _Typed(msgspec.Struct):
    type: str


class _Identified(msgspec.Struct):
    id: Id | None = None


_typed = msgspec.json.Decoder(_Typed)
_identified = msgspec.json.Decoder(_Identified)


def parse(frame: str | None) -> tuple[Handler, Request]:
    if frame is None:
        raise BadMessage("Send JSON in text frames, not binary ones.")
    try:
        name = _typed.decode(frame).type
        if name not in HANDLERS:
            raise BadMessage(f"There is no message of type {name[:40]!r}.")
        return HANDLERS[name], HANDLERS[name].decoder.decode(frame)
    except _UNREADABLE as error:
        raise BadMessage(f"That message cannot be read: {error}") from None


def id_of(frame: str | None) -> Id | None:
    """A refused frame's `id`, where that much of it can be read."""
    with suppress(*_UNREADABLE):
        return _identified.decode(frame or "").id
    return None
