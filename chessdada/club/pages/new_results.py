"""The page for recording results: typed rows or a file, then any questions and a preview."""

import re
from collections.abc import Iterator
from dataclasses import replace
from operator import itemgetter
from typing import Any

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse

from chessdada.club import uploads
from chessdada.club.pages import progress
from chessdada.club.pages.guard import for_organisers
from chessdada.club.pages.upload import CARRIED, Upload
from chessdada.club.questions import Question, first_unanswered
from chessdada.club.results import checking, players, reading, summary
from chessdada.club.results.dating import Dating
from chessdada.club.results.layout import RESULTS
from chessdada.club.results.written import Written
from chessdada.db import pacing
from chessdada.files import dates
from chessdada.files.lists import Reading
from chessdada.files.problems import MAX_SHOWN, Place, first_of
from chessdada.players.groups.visibility import names_of
from chessdada.players.models import Player
from chessdada.refusal import BadMessage, Refusal
from chessdada.web import previews
from chessdada.web.days import site_date
from chessdada.web.viewer import Viewer
from chessdada.words import gettext, ngettext
from ratings.recorded import Batch, Outcome

RECORDED_DRAFT = "recorded_draft"  # in the session, so that the browser clears what was typed
ROWS_AT_FIRST = 3


@for_organisers()
def record(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    faults = []
    if request.method == "POST":
        try:
            return _check(request, viewer)
        except Refusal as refusal:
            faults = refusal.message.splitlines()
    context = {
        "faults": faults,
        "pasted": request.POST.get("pasted", "")[:100_000],
        "today": site_date().isoformat(),
        "rows": range(1, ROWS_AT_FIRST + 1),
        "has_two_members": players.playable(viewer)[1:].exists(),
        "recorded_draft": request.session.get(RECORDED_DRAFT, ""),
        "max_bytes": uploads.MAX_FILE_BYTES,
    }
    return render(request, "club/new_results.html", context)


def _upload(request: HttpRequest) -> Upload:
    """Return the file, or else the typed games, which a preview carries as JSON."""
    if CARRIED not in request.POST and "date" in request.POST:
        return Upload(request, msgspec.json.encode(_typed(request)))
    return Upload.of(request)


def _games(upload: Upload) -> tuple[Reading, list[Written]]:
    if {"date", "draft"}.isdisjoint(upload.request.POST):
        return reading.read(upload.saved, upload.choices(RESULTS))
    try:
        games = msgspec.json.decode(upload.saved, type=list[Written])
    except msgspec.DecodeError:
        raise BadMessage(gettext("That preview cannot be used any more. Start again.")) from None
    typed = (Written(*game[:7]) for game in games)
    return Reading(), [game for game in typed if game.place.key not in upload.left_out]


def _typed(request: HttpRequest) -> list[Written]:
    posted, games = request.POST, []
    day, event, round = (posted.get(name, "").strip() for name in ("date", "event", "round"))
    if not day:
        raise BadMessage(gettext("The date is missing."))
    for match in filter(None, map(re.compile(r"white-([0-9]{1,4})").fullmatch, posted)):
        white, black, result = (
            posted.get(f"{name}-{match[1]}", "").strip() for name in ("white", "black", "result")
        )
        if white or black or result:
            games.append(
                Written(
                    Place(int(match[1]), is_a_game=True), day, white, black, result, event, round
                )
            )
    if not games:
        raise BadMessage(gettext("Type at least one game."))
    return games


def _check(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    """Show the preview, with whatever is in the way. Record the games if that was confirmed."""
    posted, upload = request.POST, _upload(request)
    found, written = _games(upload)
    order = next((each for each in dates.ORDERS if each == posted.get("dates")), None)
    dating = Dating(order, posted.get("day", "")[:40])
    answers = upload.by_key("answer") | upload.by_key("other")
    checked = checking.check(written, viewer, dating, answers)
    if "leave_out_doubts" in posted:  # The answers that came with it have settled some.
        doubts = {*checked.unsettled, *(each.place for each in found.problems if each.place)}
        upload = replace(upload, doubts=tuple(place.key for place in sorted(doubts)))
        found, written = _games(upload)
        checked = checking.check(written, viewer, dating, answers)
    is_ready = not (found.problems or checked.obstacles())
    again = [] if found.read_as else posted.getlist("again")
    batch = Batch(
        (replace(game, again=written[game.line].place.key in again) for game in checked.games),
        checked.replaced,
    )
    outcome, draft = batch.preview() if is_ready else Outcome(), posted.get("draft", "")[:40]
    if "confirm" in posted and outcome.added:
        try:
            previews.check(previews.posted(request), outcome.shown)
            return _apply(request, viewer, batch, draft)
        except previews.Outdated as outdated:
            messages.error(request, outdated.message)
            outcome = batch.preview()
    # The page asks about the dates in fields of its own.
    problems = [*found.problems, *(each for each in checked.problems if not each.option)]
    context = upload.context(RESULTS, found, problems, checked.unsettled) | {
        "is_ready": is_ready,
        "draft": draft,
        "again": again,
        "dating": dating,
        "today": site_date().isoformat(),
        "names": _first_open(checked.questions),
        "likely_repeats": _first_open(checked.repeats),
        "first_unanswered": first_unanswered([*checked.questions, *checked.repeats]),
        "open_names": sum(each.is_open for each in checked.questions),
        "suggested": sum(each.is_open and len(each.choices) == 2 for each in checked.questions),
        "open_repeats": sum(each.is_open for each in checked.repeats),
        "notes": first_of([*found.notes, *checked.notes]),
        "summary": summary.notes(outcome, checked.known, names_of(request)),
        "changes": summary.changes(outcome.all_entries, names_of(request)),
    }
    skipped = (
        [] if found.read_as else [(written[game.line].place, game) for game in outcome.skipped]
    )
    people = Player.objects.in_bulk({id for _, game in skipped for id in (game.white, game.black)})
    context["repeats"] = [
        (place, game, people[game.white], people[game.black]) for place, game in skipped
    ]
    return render(request, "club/results_preview.html", context | _shown(outcome))


def _first_open(questions: list[Question]) -> list[Question]:
    """Return the questions that have an answer, which the form must keep, and the first others."""
    later = {each.key for each in [each for each in questions if each.is_open][MAX_SHOWN:]}
    return [each for each in questions if each.key not in later]


def _shown(outcome: Outcome) -> dict[str, Any]:
    games = [game for _, game in outcome.added]
    return {
        "count": len(games),
        "games": list(zip(games, outcome.entries[::2], outcome.entries[1::2], strict=True))[
            : pacing.MAX_ALL_OR_NOTHING
        ],
        "previewed": previews.fingerprint(outcome.shown),
    }


def _apply(request: HttpRequest, viewer: Viewer, batch: Batch, draft: str) -> HttpResponseBase:
    if len(batch) > pacing.MAX_ALL_OR_NOTHING:
        response: HttpResponseBase = progress.page(
            request, gettext("Results"), _in_parts(viewer, batch)
        )
    else:
        parts = list(batch.apply(viewer.player, previews.posted(request)))
        messages.success(request, _recorded(sum(len(part.added) for part in parts)))
        days = {game.day for part in parts for _, game in part.added}
        response = redirect(reverse("results", query={"day": days.pop()} if len(days) == 1 else {}))
    if draft:
        request.session[RECORDED_DRAFT] = draft
    return response


def _in_parts(viewer: Viewer, batch: Batch) -> Iterator[str]:
    # Keeping every game until the end would make the garbage collector's pauses long.
    sizes = ((part.size, len(part.added)) for part in batch.apply(viewer.player))
    stored = yield from progress.steps(sizes, len(batch), itemgetter(0))
    outcome = _recorded(sum(added for _, added in stored))
    yield render_to_string("club/results_recorded.html", {"outcome": outcome})


def _recorded(count: int) -> str:
    return ngettext(
        "%(count)s game is recorded and rated.", "%(count)s games are recorded and rated.", count
    )
