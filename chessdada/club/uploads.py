"""Decides whose requests may be large enough to hold a file, and reads that file."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, parse_cookie

from chessdada.live.process.serving import process_of
from chessdada.players.groups import visibility
from chessdada.players.sign_in import credentials
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.words import gettext

MAX_FILE_BYTES = 5 * 1024 * 1024
PATHS = ("/roster", "/roster/waiting", "/results/new", "/slips", "/organise/notice")


async def is_allowed(scope: dict[str, Any]) -> bool:
    """Say whether a request comes from an organiser or an admin, for a page that takes uploads."""
    cookies = parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin-1"))
    session = cookies.get(settings.SESSION_COOKIE_NAME)
    if scope["path"] not in PATHS or not session:
        return False
    return await process_of(scope).database.read(_is_trusted, session)


def _is_trusted(session: str) -> bool:
    viewer = visibility.viewer(credentials.holder_of(credentials.SESSION + session))
    return viewer.is_organiser or viewer.sight.groups is None


def sent(request: HttpRequest) -> bytes:
    """Return the form's file, or else the text that was pasted in its place."""
    files, pasted = request.FILES.getlist("file"), request.POST.get("pasted", "")
    if files and pasted.strip():
        raise BadMessage(gettext("There is both a file and pasted text. Give only one of them."))
    if not files and not pasted.strip():
        raise BadMessage(gettext("Choose a file first, or paste the rows."))
    saved: bytes = files[0].read() if files else pasted.encode("utf-8-sig")
    if len(saved) > MAX_FILE_BYTES:
        raise Refusal(Code.TOO_LARGE, gettext("An upload is at most 5 MiB. Split the file in two."))
    return saved
