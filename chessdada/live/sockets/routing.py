"""Finds the handler for a socket message. Each app has a router, and the wiring combines them."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

from chessdada.live.process.serving import Process
from chessdada.live.sockets.connection import Connection
from chessdada.live.sockets.messages import Id, Request
from chessdada.refusal import BadMessage
from chessdada.web.scopes import Needs

R = TypeVar("R", bound=Request)


class Socket(Connection):
    """A connection whose peer sends messages. Their handlers find services in its process."""

    process: Process


# A handler returns the fields to add to its `ack`, if any.
Handle = Callable[[Socket, R], Awaitable[dict[str, object] | None]]
TimedHandle = Callable[[Socket, R, int], Awaitable[dict[str, object] | None]]

# Deep nesting overflows the parser, and it reports some bad escapes as bad UTF-8.
_UNREADABLE = (msgspec.DecodeError, RecursionError, UnicodeError)


@dataclass(frozen=True)
class Handler:
    decoder: msgspec.json.Decoder[Any]
    handle: TimedHandle[Any]
    needs: Needs | None


class SocketRouter:
    def __init__(self, *routers: SocketRouter) -> None:
        """Start with the handlers of some other routers."""
        self.handlers: dict[str, Handler] = {}
        for router in routers:
            self.handlers |= router.handlers

    def handles(self, request: type[R], needs: Needs | None) -> Callable[[Handle[R]], Handle[R]]:
        """Decorate the handler of a message, which is given the connection and the message."""

        def add(handle: Handle[R]) -> Handle[R]:
            self.handles_timed(request, needs)(lambda connection, sent, _: handle(connection, sent))
            return handle

        return add

    def handles_timed(
        self, request: type[R], needs: Needs | None
    ) -> Callable[[TimedHandle[R]], TimedHandle[R]]:
        """Decorate a handler that is also given the time at which its message arrived."""

        def add(handle: TimedHandle[R]) -> TimedHandle[R]:
            name = str(request.__struct_config__.tag)
            self.handlers[name] = Handler(msgspec.json.Decoder(request), handle, needs)
            return handle

        return add

    def parse(self, frame: str | None) -> tuple[Handler, Request]:
        """Return a frame's handler and its message, or raise `BadMessage`."""
        if frame is None:
            raise BadMessage("Send JSON in text frames, not binary ones.")
        try:
            name = _typed.decode(frame).type
            if name not in self.handlers:
                raise BadMessage(f"There is no message of type {name[:40]!r}.")
            return self.handlers[name], self.handlers[name].decoder.decode(frame)
        except _UNREADABLE as error:
            raise BadMessage(f"That message cannot be read: {error}") from None


class _Typed(msgspec.Struct):
    type: str


class _Identified(msgspec.Struct):
    id: Id | None = None


_typed = msgspec.json.Decoder(_Typed)
_identified = msgspec.json.Decoder(_Identified)


def id_of(frame: str | None) -> Id | None:
    """Return a refused frame's `id`, if that much of it can be read."""
    with suppress(*_UNREADABLE):
        return _identified.decode(frame or "").id
    return None
