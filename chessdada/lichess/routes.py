"""What a route of the Lichess API is given, and what it may return."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import msgspec
from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import HttpRequest
from django.http.multipartparser import MultiPartParserError
from pydantic import BaseModel, ValidationError

from chessdada.live.process.serving import Process
from chessdada.players.models import Player
from chessdada.refusal import BadMessage, NotSignedIn
from chessdada.web.scopes import Caller, Needs
from chessdada.web.viewer import Viewer
from chessdada.words import json_encoder

Answer = Callable[..., Any]
Fields = TypeVar("Fields", bound=BaseModel)

JSON = "application/json"
NDJSON = "application/x-ndjson"
OK = {"ok": True}


class Text(NamedTuple):
    """An answer that is not one JSON value."""

    media_type: str
    pieces: Iterator[str] | str


@dataclass(frozen=True)
class Call:
    """One request. `caller` and `account` are None without a token."""

    process: Process
    request: HttpRequest
    arrived: int
    caller: Caller | None
    account: Player | None
    viewer: Viewer
    opened_at: float  # a `time.monotonic()` from before the token was checked

    @property
    def player(self) -> Player:
        assert self.account is not None, "The route must need a token."
        return self.account

    def check(self, needs: Needs) -> None:
        if self.caller is None:
            raise NotSignedIn("Send a token, as the header `Authorization: Bearer TOKEN`.")
        self.caller.check(needs)

    def fields(self, kind: type[Fields]) -> Fields:
        """Read the query, and a body that is a form or JSON. Nulls and blanks are dropped."""
        try:
            given = {**self.request.GET.dict(), **self._body()}
        except (BadRequest, SuspiciousOperation, MultiPartParserError, LookupError) as error:
            raise BadMessage(f"The request cannot be read: {error}") from None
        try:
            return kind.model_validate({k: v for k, v in given.items() if v not in (None, "")})
        except ValidationError as error:
            fault = error.errors()[0]
            field = ".".join(map(str, fault["loc"]))
            raise BadMessage(f"{field}: {fault['msg']}.", field) from None

    def _body(self) -> dict[str, Any]:
        if self.request.content_type != JSON or not self.request.body:
            return self.request.POST.dict()
        try:
            return msgspec.json.decode(self.request.body, type=dict[str, Any])
        except (msgspec.DecodeError, RecursionError, UnicodeError):
            raise BadMessage("The body is not a JSON object.") from None


def line(value: object) -> bytes:
    return json_encoder.encode(value) + b"\n"
