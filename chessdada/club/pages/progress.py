"""A page that is sent while a long job runs, and shows how far it is without any script."""

from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain
from typing import TypeVar

from django.http import HttpRequest, StreamingHttpResponse
from django.template.loader import render_to_string
from django.utils.html import format_html

from chessdada.live.process.database import DATABASE_ERRORS
from chessdada.refusal import Refusal

Part = TypeVar("Part")

MARK = "<!-- The job's pieces go here. -->"
STEP = '<p class="step"><progress value="{}" max="{}"></progress> {} Keep this page open.</p>'
STOPPED = '<p class="notice bad no-print" role="alert">This stopped at {}. {}</p>'


def page(request: HttpRequest, title: str, pieces: Iterator[str]) -> StreamingHttpResponse:
    """Send a page around `pieces` of HTML. The server rests between one piece and the next."""
    before, after = render_to_string("club/progress.html", {"title": title}, request).split(MARK)
    # The header tells nginx not to hold pieces back.
    return StreamingHttpResponse(
        chain([before], pieces, [after]), headers={"X-Accel-Buffering": "no"}
    )


def steps(
    parts: Iterable[Part], total: int, size: Callable[[Part], int]
) -> Generator[str, None, list[Part]]:
    """Run a job, yield its progress and any cause of a stop, and return the stored parts."""
    done, stored = 0, []
    yield format_html(STEP, done, total, f"0 of {total:,}.")
    try:
        for part in parts:
            stored.append(part)
            done += size(part)
            yield format_html(STEP, done, total, f"{done:,} of {total:,}.")
    except Refusal as refusal:
        yield format_html(STOPPED, f"{done:,} of {total:,}", refusal.message)
    except DATABASE_ERRORS:
        cause = "The database could not be reached. Do it again to finish the rest."
        yield format_html(STOPPED, f"{done:,} of {total:,}", cause)
    return stored
