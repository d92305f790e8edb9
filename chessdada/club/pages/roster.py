"""The page for importing a roster: an upload, a preview that can be changed, and then the slips."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.template.loader import render_to_string

from chessdada.club import admission, audience, uploads
from chessdada.club.models import WaitingLine
from chessdada.club.pages import progress, slips
from chessdada.club.pages.guard import for_organisers, ids_in, organiser_of
from chessdada.club.pages.upload import CARRIED, Upload
from chessdada.club.questions import THE_ONLY_ONE, THE_REST, first_unanswered
from chessdada.club.roster import enrolling, reading, waiting
from chessdada.club.roster.asking import SOMEONE_NEW
from chessdada.club.roster.layout import NAMING, ROSTER
from chessdada.club.roster.plan import Plan
from chessdada.club.roster.planning import Planner
from chessdada.club.slips import UNUSED, renewable
from chessdada.files import lists
from chessdada.files.headings import Meaning
from chessdada.files.problems import first_of
from chessdada.players.groups import authority, groups
from chessdada.players.groups.visibility import club_of, viewer_of
from chessdada.players.models import Club
from chessdada.refusal import Refusal
from chessdada.web import previews
from chessdada.web.viewer import Viewer
from chessdada.words import Number, gettext, joined


class AudienceForm(forms.Form):
    # With no answer, the import closes the site.
    audience = audience.question(required=False)


@for_organisers(or_admins_who_may="players.add_player")
def import_roster(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    faults = []
    if request.method == "POST":
        try:
            return _Import(Upload.of(request), viewer).answer()
        except Refusal as refusal:
            faults = refusal.message.splitlines()
    context = {
        "faults": faults,
        "pasted": request.POST.get("pasted", "")[:100_000],
        "groups": authority.organised(viewer),
        "chosen": request.POST.get("group") or request.GET.get("group"),
        "may_choose_none": viewer.organises_site,
        "unused_slips": renewable(viewer).filter(UNUSED).count(),
        "max_bytes": uploads.MAX_FILE_BYTES,
    }
    return render(request, "club/roster.html", context)


@for_organisers()
def settle_waiting(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    """Preview the lines that wait for a site organiser, as a roster of their own."""
    authority.check_site_organiser(viewer)
    ids = ids_in(request.POST.get("waiting", "").split())
    if CARRIED in request.POST and "decline" not in request.POST:
        return _Import(Upload.of(request), viewer, ids).answer()
    if ids:
        WaitingLine.objects.filter(id__in=ids).delete()
        messages.success(request, gettext("Nobody was moved, and these lines no longer wait."))
    shown = list(WaitingLine.objects.values_list("id", flat=True)[: ROSTER.max_records])
    if ids or not shown:
        return redirect("organise")
    saved = waiting.as_roster(WaitingLine.objects.filter(id__in=shown))
    return _Import(Upload(request, saved), viewer, shown).answer()


class _Import:
    """One request about a file that has been sent. It ends in a preview or in the import."""

    def __init__(
        self, upload: Upload, viewer: Viewer, waiting_ids: list[int] | None = None
    ) -> None:
        self._upload, self._viewer, self._waiting_ids = upload, viewer, waiting_ids
        request = self._request = upload.request
        self._reading = lists.read(upload.saved, ROSTER, upload.choices(ROSTER))
        self._uses_titles = (
            "uses_titles" in request.POST or "asked_about_titles" not in request.POST
        )
        self._context: dict[str, Any] = {}
        self._is_unanswered = not (club_of(request).audience or settings.AUDIENCE)
        may_answer = request.user.is_staff and request.user.has_perm("players.change_club")
        self._question = AudienceForm(request.POST) if self._is_unanswered and may_answer else None

    def answer(self) -> HttpResponseBase:
        request, plan = self._request, self._plan()
        if "confirm" in request.POST and plan.has_work and not plan.problems:
            if previews.posted(request) != self._context["previewed"]:
                messages.error(request, previews.Outdated().message)
            elif not plan.is_settled:
                messages.error(
                    request, gettext("Nothing was imported. Fix what is marked below first.")
                )
            elif plan.former_groups and "asked_about_moves" not in request.POST:
                messages.success(request, gettext("Say whether they have moved, and import again."))
            else:
                if self._question and self._question.is_valid():
                    audience.answer_if_unanswered(self._question.cleaned_data["audience"])
                title = gettext("Password slips") if plan.newcomers else gettext("Import a roster")
                return progress.page(request, title, self._enrol(plan))
        return self._preview(plan)

    def _plan(self) -> Plan:
        request, posted, found = self._request, self._request.POST, self._reading
        group = groups.find(slug, self._viewer).name if (slug := posted.get("group")) else ""
        roster = reading.read(found.records, group, uses_titles=self._uses_titles)
        may_rate = viewer_of(request).is_organiser or request.user.has_perm(
            "ratings.correct_ratings"
        )
        planner = Planner(roster.members, self._viewer, may_rate=may_rate)
        proposed = planner.plan()
        named = [(each.label, each.meaning) for each in found.columns if each.meaning in NAMING]
        naming = previews.fingerprint((found.encoding, found.sheets, "headed" in posted, named))
        self._context |= {
            "notes": first_of([*found.notes, *roster.notes, *proposed.notes_on_namesakes()]),
            "naming": naming,
            "previewed": previews.fingerprint(proposed),
        }
        # Handles that were shown for another reading of the names no longer apply.
        handles = self._upload.by_key("handle") if posted.get("naming") == naming else {}
        answers, rejoined = self._upload.by_key("answer"), self._upload.by_key("rejoined")
        if "all_the_same" in posted or "all_new" in posted:
            answers[THE_REST] = SOMEONE_NEW if "all_new" in posted else THE_ONLY_ONE
        is_changed = handles or answers or rejoined
        plan = planner.plan(answers, handles, rejoined) if is_changed else proposed
        plan.move_out_of(posted.getlist("move_out_of"))
        plan.problems[:0] = [*found.problems, *roster.problems]
        return plan

    def _preview(self, plan: Plan) -> HttpResponseBase:
        request, found = self._request, self._reading
        context = {
            "plan": plan,
            "known": first_of(plan.notes()),
            "asked": [each for each in plan.questions if not each.is_a_guess],
            "guessed": [each for each in plan.questions if each.is_a_guess],
            "first_unanswered": first_unanswered(plan.questions),
            "undecided": sum(not each.outcome for each in plan.questions),
            "newcomers": [(each, plan.faults.get(each.place)) for each in plan.newcomers],
            "group": request.POST.get("group", ""),
            "groups": authority.organised(self._viewer),
            "may_choose_none": self._viewer.organises_site,
            "has_titles": any(Meaning.GROUP in record.titled for record in found.records),
            "uses_titles": self._uses_titles,
            "moved_out_of": request.POST.getlist("move_out_of"),
            "waiting_ids": self._waiting_ids,
            "is_unanswered": self._is_unanswered,
            "question": self._question,
            "local_address": slips.local_address(request),
        }
        context |= self._upload.context(ROSTER, found, plan.problems, [])
        return render(request, "club/roster_preview.html", self._context | context)

    def _enrol(self, plan: Plan) -> Iterator[str]:
        proposed = enrolling.slips_for(plan)
        job = enrolling.enrol(plan, proposed, organiser_of(self._request).username)
        parts = yield from progress.steps(job, len(plan.rows), len)
        if (done := sum(map(len, parts))) == len(plan.rows):
            WaitingLine.objects.filter(id__in=self._waiting_ids or ()).delete()
        made = proposed[:done]
        outcome = gettext("New accounts: %(number)s.", number=Number(len(made)))
        if updated := done - len(made):
            outcome = joined(
                [
                    outcome,
                    gettext("Accounts brought up to date: %(updated)s.", updated=Number(updated)),
                ]
            )
        if plan.waiting:
            yield render_to_string("club/waiting.html", {"names": plan.waiting_names})
        if self._is_unanswered:
            club = Club.current()
            context = {"club": club, "self_registered": admission.to_review(club)}
            yield render_to_string(
                "club/who_gets_in.html", context | {"new_tab": True}, self._request
            )
        yield from slips.to_print(self._request, made, outcome)
