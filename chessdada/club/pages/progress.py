"""A page that is sent while a long job runs, and shows how far it is without any script."""

from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain
from typing import TypeVar

from django.http import HttpRequest, StreamingHttpResponse
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.translation import get_language, override

from chessdada.db import pacing
from chessdada.live.process.database import DATABASE_ERRORS
from chessdada.refusal import Refusal
from chessdada.words import Number, gettext

Part = TypeVar("Part")

MARK = "<!-- The job's pieces go here. -->"
STEP = '<p class="step"><progress value="{}" max="{}"></progress> {}</p>'
STOPPED = '<p class="notice bad no-print" role="alert">{} {}</p>'


def page(request: HttpRequest, title: str, pieces: Iterator[str]) -> StreamingHttpResponse:
    """Send a page around `pieces` of HTML. The server rests between one piece and the next."""
    before, after = render_to_string("club/progress.html", {"title": title}, request).split(MARK)
    # The header tells nginx not to hold pieces back.
    return StreamingHttpResponse(
        chain([before], _in_language(pieces, get_language()), [after]),
        headers={"X-Accel-Buffering": "no"},
    )


def _in_language(pieces: Iterator[str], language: str | None) -> Iterator[str]:
    """Make each piece in the page's language. They are made after the view has returned."""
    while True:
        with override(language):
            piece = next(pieces, None)
        if piece is None:
            return
        yield piece


def steps(
    parts: Iterable[Part], total: int, size: Callable[[Part], int]
) -> Generator[str, None, list[Part]]:
    """Run a job, yield its progress and any cause of a stop, and return the stored parts."""
    done, stored = 0, []
    yield _step(done, total)
    try:
        for part in parts:
            stored.append(part)
            done += size(part)
            if pacing.is_worth_telling(done, size(part), total):
                yield _step(done, total)
    except Refusal as refusal:
        yield _stopped(done, total, refusal.message)
    except DATABASE_ERRORS:
        cause = gettext("The database could not be reached. Do it again to finish the rest.")
        yield _stopped(done, total, cause)
    return stored


def _step(done: int, total: int) -> str:
    return format_html(
        STEP,
        done,
        total,
        gettext(
            "%(done)s of %(total)s. Keep this page open.", done=Number(done), total=Number(total)
        ),
    )


def _stopped(done: int, total: int, cause: str) -> str:
    return format_html(
        STOPPED,
        gettext("This stopped at %(done)s of %(total)s.", done=Number(done), total=Number(total)),
        cause,
    )
