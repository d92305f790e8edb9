"""The admin's page for importing a roster: an upload, a preview, and then the slips."""

from dataclasses import astuple
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.views.decorators.debug import sensitive_post_parameters

from chessdada.club.roster import enrolling, reading
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.web import previews
from chessdada.web.addresses import absolute, is_local
from chessdada.web.admin import render_admin

TITLE = "Import a roster"
# The rest of the request's limit is for the form around the file.
MAX_BYTES = settings.DATA_UPLOAD_MAX_MEMORY_SIZE - 2048

_signer = signing.Signer(salt="roster")


@sensitive_post_parameters()
def import_roster(request: HttpRequest) -> HttpResponse:
    """Show the upload form, the preview or the slips, according to what was posted."""
    faults = []
    if request.method == "POST":
        try:
            return _confirm(request) if "members" in request.POST else _upload(request)
        except Refusal as refusal:
            faults = refusal.message.splitlines()
    limits = {"max_bytes": MAX_BYTES, "max_members": reading.MAX_MEMBERS}
    return render_admin(request, "admin/club/roster.html", TITLE, faults=faults, **limits)


def _upload(request: HttpRequest) -> HttpResponse:
    if "file" not in request.FILES:
        raise BadMessage("Choose a file first.")
    roster = reading.read(request.FILES.getlist("file")[0].read())
    plan = _plan(request, roster.members)
    return _preview(request, plan, notes=roster.notes, encoding=roster.encoding)


def _preview(request: HttpRequest, plan: enrolling.Plan, **context: Any) -> HttpResponse:
    context |= {
        "plan": plan,
        # The page carries the players, so that nothing is stored until they are confirmed.
        "members": _signer.sign_object(list(map(astuple, plan.newcomers)), compress=True),
        "previewed": previews.fingerprint(plan.newcomers),
    }
    if is_local(site := absolute(request, "/")):
        context["local_address"] = site
    return render_admin(request, "admin/club/roster_preview.html", "Check the roster", **context)


def _confirm(request: HttpRequest) -> HttpResponse:
    """Create the accounts that the preview listed and show their slips, if their names are free."""
    try:
        members = _signer.unsign_object(request.POST["members"])
    except signing.BadSignature:
        raise BadMessage("That preview is spoilt. Upload the file again.") from None
    plan = _plan(request, [reading.Member(*each) for each in members])
    try:
        if plan.newcomers:  # If there are none, the slips' page says that this was done before.
            previews.check(previews.posted(request), plan.newcomers)
    except previews.Outdated as outdated:
        messages.warning(request, outdated.message)
        return _preview(request, plan)
    slips = enrolling.enrol(plan.newcomers, request.user.get_username())
    context = {"plan": plan, "slips": slips, "site": absolute(request, "/").removesuffix("/")}
    return render_admin(request, "admin/club/roster_slips.html", "Password slips", **context)


def _plan(request: HttpRequest, members: list[reading.Member]) -> enrolling.Plan:
    """Plan the import, refusing ratings from an admin who may not correct them."""
    plan = enrolling.plan(members)
    rated = next((member for member in plan.newcomers if member.rating is not None), None)
    if rated and not request.user.has_perm("ratings.correct_ratings"):
        cause = "Giving a rating needs the permission to correct ratings, which you lack."
        raise Refusal(Code.FORBIDDEN, f"Line {rated.line}: {cause} Leave the ratings out.")
    return plan
