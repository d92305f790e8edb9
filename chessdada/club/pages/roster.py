"""The page for importing a roster: an upload, a preview that can be changed, and then the slips."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.template.loader import render_to_string

from chessdada.club import admission, audience, audience_question, uploads
from chessdada.club.faults import BadLines, first_of
from chessdada.club.pages import carrying, progress, slips
from chessdada.club.pages.guard import for_organisers, organiser_of
from chessdada.club.roster import columns, enrolling, reading
from chessdada.club.roster.columns import Columns, Holds
from chessdada.club.roster.planning import SOMEONE_NEW, Plan, Planner
from chessdada.files.sheets import Row, shortened
from chessdada.files.tables import Table
from chessdada.players import authority, groups
from chessdada.players.models import Club
from chessdada.players.visibility import club_of, viewer_of
from chessdada.refusal import BadMessage, Refusal
from chessdada.web import previews
from chessdada.web.viewer import Viewer

EXAMPLES = 3


class AudienceForm(forms.Form):
    # With no answer, the import closes the site.
    audience = audience_question.field(required=False)


class ShownColumn(NamedTuple):
    heading: str
    examples: list[str]
    holds: Holds


@for_organisers(or_admins_who_may="players.add_player")
def import_roster(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    faults = []
    if request.method == "POST":
        try:
            return _Import(request, viewer, _table(request)).answer()
        except Refusal as refusal:
            faults = refusal.message.splitlines()
    context = {
        "faults": faults,
        "pasted": request.POST.get("pasted", "")[:100_000],
        "groups": authority.organised(viewer),
        "chosen": request.POST.get("group") or request.GET.get("group"),
        "may_choose_none": viewer.organises_site,
        "max_bytes": uploads.MAX_FILE_BYTES,
    }
    return render(request, "club/roster.html", context)


def _table(request: HttpRequest) -> Table:
    if carrying.FIELD not in request.POST:
        return reading.table_of(uploads.sent(request))
    rows, read_as, notes = carrying.posted(request)
    left_out = set(request.POST.get("leave_out", "").split())
    kept = [Row(line, tuple(cells)) for line, cells in rows if str(line) not in left_out]
    if not kept:
        raise BadMessage("Every line has been left out.")
    notes += [
        f"Line {line} is left out, as you asked." for line, _ in rows if str(line) in left_out
    ]
    return Table(kept, read_as, notes)


class _Import:
    """One request about a table that has been read. It ends in a preview or in the import."""

    def __init__(self, request: HttpRequest, viewer: Viewer, table: Table) -> None:
        self._request, self._viewer, self._table = request, viewer, table
        self._layout = columns.unknown(table.rows)
        self._context: dict[str, Any] = {}
        self._is_unanswered = not (club_of(request).audience or settings.AUDIENCE)
        may_answer = request.user.is_staff and request.user.has_perm("players.change_club")
        self._question = AudienceForm(request.POST) if self._is_unanswered and may_answer else None

    def answer(self) -> HttpResponseBase:
        request = self._request
        try:
            plan = self._plan()
        except Refusal as refusal:
            bad_lines = sorted(refusal.lines) if isinstance(refusal, BadLines) else []
            return self._preview(faults=refusal.message.splitlines(), bad_lines=bad_lines)
        if "confirm" in request.POST and (plan.newcomers or plan.updates or plan.unanswered):
            if previews.posted(request) != self._context["previewed"]:
                messages.error(request, previews.Outdated().message)
            elif plan.faults or plan.unanswered:
                messages.error(request, "Nothing was imported. Settle what is marked below.")
            elif plan.former_groups and "asked_about_moves" not in request.POST:
                messages.success(request, "Say whether they have moved, and import again.")
            else:
                self._answer_who_it_is_for()
                return progress.page(request, "Password slips", self._enrol(plan))
        return self._preview(plan=plan, known=first_of(list(map(str, plan.known))))

    def _answer_who_it_is_for(self) -> None:
        if self._question and self._question.is_valid():
            audience.answer_if_unanswered(self._question.cleaned_data["audience"])

    def _plan(self) -> Plan:
        request, posted = self._request, self._request.POST
        self._choose_layout()
        roster = reading.read(self._table, self._layout)
        group = groups.find(slug, self._viewer).name if (slug := posted.get("group")) else ""
        members = [replace(member, group=member.group or group) for member in roster.members]
        may_rate = viewer_of(request).is_organiser or request.user.has_perm(
            "ratings.correct_ratings"
        )
        planner = Planner(members, self._viewer, may_rate=may_rate)
        proposed = planner.plan()
        holds = self._layout.holds
        naming = previews.fingerprint([each if each in columns.NAMING else None for each in holds])
        self._context |= {
            "notes": first_of(roster.notes),
            "naming": naming,
            "previewed": previews.fingerprint(proposed),
        }
        # Handles that were shown for another reading of the names no longer apply.
        handles = self._by_line("handle") if posted.get("naming") == naming else {}
        answers = self._by_line("answer")
        if "all_the_same" in posted:
            alone = (each for each in proposed.questions if len(each.accounts) == 1)
            answers = {each.member.line: each.accounts[0].name for each in alone} | answers
        rejoined = self._by_line("rejoined").keys()
        is_changed = handles or answers or rejoined
        plan = planner.plan(handles, answers, rejoined) if is_changed else proposed
        plan.move_out_of(posted.getlist("move_out_of"))
        return plan

    def _choose_layout(self) -> None:
        """Take the columns' meanings from the form if it has them, and else from the file."""
        rows, posted = self._table.rows, self._request.POST
        chosen = tuple(
            Holds.__members__.get(name, Holds.NOTHING) for name in posted.getlist("holds")
        )
        if not chosen:
            self._layout = columns.find(rows)
            return
        with suppress(Refusal):
            self._layout = columns.find(rows)
        header = self._layout.header or (rows[0] if "headed" in posted else None)
        self._layout = Columns(chosen[: columns.MAX_COLUMNS], header, self._layout.reasons)
        self._layout.check()

    def _by_line(self, field: str) -> dict[int, str]:
        return {
            int(match[1]): self._request.POST[name].strip()[:100]
            for name in self._request.POST
            if (match := re.fullmatch(rf"{field}-([0-9]{{1,9}})", name))
        }

    def _preview(self, **context: Any) -> HttpResponseBase:
        request, table = self._request, self._table
        rows = [(row.line, row.cells) for row in table.rows]
        if plan := context.get("plan"):
            context["newcomers"] = [(each, plan.faults.get(each.line)) for each in plan.newcomers]
        context |= {
            "carried": carrying.signed(request, (rows, table.read_as, table.notes)),
            "read_as": table.read_as,
            "group": request.POST.get("group", ""),
            "groups": authority.organised(self._viewer),
            "may_choose_none": self._viewer.organises_site,
            "moved_out_of": request.POST.getlist("move_out_of"),
            "columns": self._shown_columns(),
            "meanings": list(Holds),
            "has_no_header": columns.find_header(table.rows) is None,
            "is_headed": self._layout.header is not None,
            "is_unanswered": self._is_unanswered,
            "question": self._question,
            "someone_new": SOMEONE_NEW,
            "local_address": slips.local_address(request),
        }
        return render(request, "club/roster_preview.html", self._context | context)

    def _shown_columns(self) -> list[ShownColumn]:
        header, below = self._layout.header, self._layout.below(self._table.rows)[:50]
        return [
            ShownColumn(
                shortened(header.cell(place) if header else "") or f"Column {place + 1}",
                [shortened(row.cell(place)) for row in below if row.cell(place)][:EXAMPLES],
                holds,
            )
            for place, holds in enumerate(self._layout.holds)
        ]

    def _enrol(self, plan: Plan) -> Iterator[str]:
        parts: list[enrolling.Part] = []
        job = enrolling.enrol(plan, enrolling.slips_for(plan), organiser_of(self._request).username)
        total = len(plan.newcomers) + len(plan.updates)
        yield from progress.steps(job, total, lambda part: part.rows, parts)
        made = [slip for part in parts for slip in part.slips]
        outcome = f"New accounts: {len(made):,}."
        if updated := sum(part.rows for part in parts) - len(made):
            outcome += f" Accounts brought up to date: {updated:,}."
        if self._is_unanswered:
            club = Club.current()
            context = {"club": club, "self_registered": admission.to_review(club)}
            yield render_to_string(
                "club/who_gets_in.html", context | {"new_tab": True}, self._request
            )
        yield from slips.to_print(self._request, made, outcome)
