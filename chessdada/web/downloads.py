"""Answers requests with files to download."""

from collections.abc import Iterable
from typing import Any

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

CSV = "text/csv"
PGN = "application/x-chess-pgn"


def download(text: Iterable[str], media_type: str, name: str) -> StreamingHttpResponse:
    """Return a response that streams text as an attachment with this file name."""
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return StreamingHttpResponse(text, f"{media_type}; charset=utf-8", headers=headers)


def documented_as(media_type: str) -> dict[str, Any]:
    """Return the `openapi_extra` of a route that answers with this media type."""
    return {"responses": {200: {"content": {media_type: {"schema": {"type": "string"}}}}}}
