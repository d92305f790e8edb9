"""Runs Django's pages and routes on the request threads.

Django's own ASGI handler starts a thread for every request, and returns to the event loop between
one middleware and the next. Here a request is one job, from its first middleware to its last.
A request gives back its thread and any pooled connection before its answer is sent, or a few
clients that never read would hold them all.
"""

import io
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import Any, cast

from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.http import (
    HttpResponse,
    HttpResponseBadRequest,
    HttpResponseBase,
    StreamingHttpResponse,
)
from django.utils import translation

from chessdada.live.http import requests
from chessdada.live.http.request_limits import Client, RequestLimits
from chessdada.live.http.request_threads import FairThreads, Place
from chessdada.live.process.serving import Process, process_of
from chessdada.refusal import Refusal
from chessdada.web import languages

Scope = dict[str, Any]


class Pages(BaseHandler):
    def __init__(
        self,
        queue_for: Callable[[Process, Scope, Client], tuple[FairThreads, Place]],
        refused: Callable[[Scope, Refusal], HttpResponse],
        may_upload: Callable[[Scope], Awaitable[bool]],
    ) -> None:
        """`queue_for` says where a request waits, and `refused` answers one that may not.

        `may_upload` says whether a request may have a large body.
        """
        self._may_upload = may_upload
        self._queue_for = queue_for
        self._refusal_page = refused
        self.load_middleware()

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        send = partial(requests.send_unless_gone, send)
        try:
            body = await requests.read_body(receive, partial(self._may_upload, scope))
        except Refusal as refusal:
            await requests.send_response(self._refused(scope, refusal), send)
            return
        if body is not None:
            await requests.until_gone(self._answer(scope, body, send), receive)

    async def _answer(self, scope: Scope, body: bytes, send: Any) -> None:
        response = None
        try:
            process = process_of(scope)
            async with process[RequestLimits].admitting(scope) as client:
                threads, place = self._queue_for(process, scope, client)
                response = await threads.run(place, partial(self._respond, scope, body))
                if isinstance(response, StreamingHttpResponse):
                    await send(requests.start_of(response))
                    export = cast(Iterator[bytes], response.streaming_content)
                    await requests.send_pieces(threads.pieces(place, export), send)
                else:
                    await requests.send_response(cast(HttpResponse, response), send)
        except Refusal as refusal:
            if response is not None:
                raise  # An export has begun, and can only be cut short.
            await requests.send_response(self._refused(scope, refusal), send)

    def _refused(self, scope: Scope, refusal: Refusal) -> HttpResponse:
        with translation.override(languages.of_scope(scope)):
            return self._refusal_page(scope, refusal)

    def _respond(self, scope: Scope, body: bytes) -> HttpResponseBase:
        signals.request_started.send(type(self), scope=scope)
        try:
            request = ASGIRequest({**scope, "scheme": requests.scheme_of(scope)}, io.BytesIO(body))
        except UnicodeDecodeError:
            return HttpResponseBadRequest()
        response = self.get_response(request)
        if not response.streaming:  # Closing an export would end its generator.
            response.close()
        return response
