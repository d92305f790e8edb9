"""The page for recording results: typed rows or a file, then any questions and a preview."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from chessdada.club import uploads
from chessdada.club.faults import first_of
from chessdada.club.pages import carrying, progress
from chessdada.club.pages.guard import for_organisers
from chessdada.club.results import checking, reading, summary
from chessdada.club.results.written import Written
from chessdada.db import pacing
from chessdada.files import dates
from chessdada.players.models import Player
from chessdada.refusal import BadMessage, Refusal
from chessdada.web import previews
from chessdada.web.viewer import Viewer
from ratings.recorded import Batch, Outcome

RECORDED_DRAFT = "recorded_draft"  # in the session, so that the browser clears what was typed
ROWS_AT_FIRST = 3


@dataclass
class Entered:
    """What an organiser has entered and answered so far. The preview's form carries it."""

    games: list[Written]
    read_as: str = ""  # Typed games have none.
    notes: list[str] = field(default_factory=list)
    draft: str = ""  # the id under which the browser keeps typed games
    order: dates.Order | None = None
    picks: dict[str, str] = field(default_factory=dict)
    again: set[int] = field(default_factory=set)  # the lines that are games of their own


@for_organisers()
def record(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    faults = []
    if request.method == "POST":
        try:
            return _check(request, viewer, _entered(request))
        except Refusal as refusal:
            faults = refusal.message.splitlines()
    context = {
        "faults": faults,
        "pasted": request.POST.get("pasted", "")[:100_000],
        "today": timezone.localdate().isoformat(),
        "rows": range(1, ROWS_AT_FIRST + 1),
        "has_two_members": checking.playable(viewer)[1:].exists(),
        "recorded_draft": request.session.get(RECORDED_DRAFT, ""),
        "max_bytes": uploads.MAX_FILE_BYTES,
    }
    return render(request, "club/new_results.html", context)


def _entered(request: HttpRequest) -> Entered:
    posted = request.POST
    if carrying.FIELD in posted:
        return _with_answers(msgspec.convert(carrying.posted(request), Entered), request)
    if "date" in posted:
        return Entered(_typed(request), draft=posted.get("draft", "")[:40])
    sheet = reading.read(uploads.sent(request))
    return Entered(sheet.games, sheet.read_as, first_of(sheet.notes))


def _typed(request: HttpRequest) -> list[Written]:
    posted, games = request.POST, []
    day, event, round = (posted.get(name, "").strip() for name in ("date", "event", "round"))
    for match in filter(None, map(re.compile(r"white-([0-9]{1,4})").fullmatch, posted)):
        white, black, result = (
            posted.get(f"{name}-{match[1]}", "").strip() for name in ("white", "black", "result")
        )
        if white or black or result:
            games.append(Written(int(match[1]), day, white, black, result, event, round))
    if not games:
        raise BadMessage("Type at least one game.")
    return games


def _with_answers(entered: Entered, request: HttpRequest) -> Entered:
    posted = request.POST
    entered.order = next(
        (each for each in dates.ORDERS if each == posted.get("dates")), entered.order
    )
    for number, name in enumerate(posted.getlist("unknown")):
        if pick := posted.get(f"other-{number}", "").strip() or posted.get(f"pick-{number}"):
            entered.picks[name] = pick[:200]
    if left_out := set(posted.get("leave_out", "").split()):
        entered.games = [game for game in entered.games if str(game.line) not in left_out]
        entered.notes.append(f"Games that are left out, as you asked: {len(left_out)}.")
    entered.again |= {game.line for game in entered.games if str(game.line) == posted.get("again")}
    return entered


def _check(request: HttpRequest, viewer: Viewer, entered: Entered) -> HttpResponseBase:
    """Show what is in the way, or else the preview. Record the games if that was confirmed."""
    label = "Line" if entered.read_as else "Game"
    checked = checking.check(entered.games, viewer, entered.order, entered.picks, label)
    context: dict[str, Any] = {
        "entered": entered,
        "carried": carrying.signed(request, msgspec.to_builtins(entered)),
        "checked": checked,
        "notes": [*entered.notes, *first_of(checked.notes)],
    }
    if not checked.is_ready:
        context["faults"] = first_of(checked.sentences())
        context["bad_lines"] = checked.bad_lines
        context["unknown"] = list(checked.unknown.values())[: checking.MAX_SUGGESTED]
        return render(request, "club/results_questions.html", context)
    batch = Batch(replace(game, again=game.line in entered.again) for game in checked.games)
    outcome = batch.preview()
    if "confirm" in request.POST and outcome.added:
        try:
            previews.check(previews.posted(request), outcome.shown)
            return _apply(request, viewer, batch, entered.draft)
        except previews.Outdated as outdated:
            messages.error(request, outdated.message)
            outcome = batch.preview()
    context["notes"] += summary.notes(outcome)
    return render(request, "club/results_preview.html", context | _shown(outcome, entered))


def _shown(outcome: Outcome, entered: Entered) -> dict[str, object]:
    games = [game for _, game in outcome.added]
    repeats = [] if entered.read_as else outcome.skipped
    players = Player.objects.in_bulk({id for game in repeats for id in (game.white, game.black)})
    return {
        "count": len(games),
        "games": list(zip(games, outcome.entries[::2], outcome.entries[1::2], strict=True))[
            : pacing.MAX_ALL_OR_NOTHING
        ],
        "repeats": [(game, players[game.white], players[game.black]) for game in repeats],
        "changes": summary.changes(outcome.entries),
        "previewed": previews.fingerprint(outcome.shown),
    }


def _apply(request: HttpRequest, viewer: Viewer, batch: Batch, draft: str) -> HttpResponseBase:
    if len(batch) > pacing.MAX_ALL_OR_NOTHING:
        response: HttpResponseBase = progress.page(request, "Results", _in_parts(viewer, batch))
    else:
        parts = list(batch.apply(viewer.player, previews.posted(request)))
        messages.success(request, _recorded(parts))
        days = {game.day for part in parts for _, game in part.added}
        response = redirect(reverse("results", query={"day": days.pop()} if len(days) == 1 else {}))
    if draft:
        request.session[RECORDED_DRAFT] = draft
    return response


def _in_parts(viewer: Viewer, batch: Batch) -> Iterator[str]:
    parts: list[Outcome] = []
    yield from progress.steps(batch.apply(viewer.player), len(batch), lambda part: part.size, parts)
    yield render_to_string("club/results_recorded.html", {"outcome": _recorded(parts)})


def _recorded(parts: list[Outcome]) -> str:
    count = sum(len(part.added) for part in parts)
    return (
        "1 game is recorded and rated."
        if count == 1
        else f"{count:,} games are recorded and rated."
    )
