"""The Health page, and the dashboard's panel that points to it."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from chessdada import VERSION
from chessdada.ops.health import findings, way_in
from chessdada.ops.health.findings import Finding, State
from chessdada.web.admin import render_admin
from chessdada.words import gettext

PERMISSION = "players.change_club"


def page(request: HttpRequest) -> HttpResponse:
    worst_first = sorted(_all(request), key=lambda each: -list(State).index(each.state))
    context = {"findings": worst_first, "version": VERSION}
    return render_admin(request, "admin/ops/health.html", gettext("Health"), **context)


def panel(request: HttpRequest) -> str:
    if not request.user.has_perm(PERMISSION):
        return ""
    found = _all(request)
    bad, advised = (
        [each for each in found if each.state is state] for state in (State.BAD, State.ADVICE)
    )
    return render_to_string(
        "admin/ops/health_panel.html",
        {"bad": bad, "advised": advised, "backups": found[0]},
        request,
    )


def _all(request: HttpRequest) -> list[Finding]:
    return [*findings.of_the_site(), *way_in.of_a_request(request)]
