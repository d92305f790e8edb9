"""Answers that are files, not JSON."""

from collections.abc import Iterable
from typing import Any

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

CSV = "text/csv"
PGN = "application/x-chess-pgn"


def download(text: Iterable[str], media_type: str, name: str) -> StreamingHttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return StreamingHttpResponse(text, f"{media_type}; charset=utf-8", headers=headers)


def documented_as(media_type: str) -> dict[str, Any]:
    """A route's `openapi_extra`."""
    return {"responses": {200: {"content": {media_type: {"schema": {"type": "string"}}}}}}
