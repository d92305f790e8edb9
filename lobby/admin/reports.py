"""Players' reports, each with its evidence and what can be done about it."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.text import Truncator
from django.views.decorators.http import require_POST

from chessdada.live.process.serving import process_of
from chessdada.web import previews
from chessdada.web.admin import ReadOnlyAdmin, format_time
from chessdada.words import gettext, gettext_lazy, pgettext
from lobby.chat import lines
from lobby.models import Line, Mute, Report
from lobby.moderation import reports


class ReportAdmin(ReadOnlyAdmin[Report]):
    """Lists reports, open ones first, and shows each with the chat around it."""

    change_form_template = "admin/lobby/report.html"
    list_display = ("when", "player", "state", "about", "words")
    list_select_related = ("player", "line__player", "game__white", "game__black")
    ordering = ("closed", "-id")

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        report = context["original"]
        context["lines"] = reports.conversation(report)
        context["reported"] = [
            (each, Mute.objects.filter(player=each).first()) for each in reports.reported(report)
        ]
        context["previewed"] = previews.fingerprint(report.text)
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description=gettext_lazy("When"))
    def when(self, report: Report) -> str:
        return format_time(report.at)

    @admin.display(description=gettext_lazy("About"))
    def about(self, report: Report) -> str:
        if report.game:
            return gettext(
                "The game %(white)s v %(black)s", white=report.game.white, black=report.game.black
            )
        return Truncator(str(report.line)).chars(60)

    @admin.display(description=gettext_lazy("What they say"))
    def words(self, report: Report) -> str:
        return report.text

    @admin.display(description=gettext_lazy("State"))
    def state(self, report: Report) -> str:
        return pgettext("a report", "Closed") if report.closed else pgettext("a report", "Open")


@require_POST
def close(request: HttpRequest, id: int) -> HttpResponse:
    """Close a report and any others about the same thing, and delete its line if asked to."""
    report = get_object_or_404(Report, id=id)
    try:
        previews.check(previews.posted(request), report.text)  # Its maker can add to it.
    except previews.Outdated as outdated:
        messages.warning(request, outdated.message)
        return redirect("admin:lobby_report_change", id)
    if "delete" in request.POST and report.line_id:
        if not request.user.has_perm("lobby.delete_line"):
            raise PermissionDenied
        lines.delete(Line.objects.filter(id=report.line_id), process_of(request).clock.now())
    reports.close(report)
    messages.success(
        request, gettext("The report is closed, with any others about the same thing.")
    )
    return redirect("admin:lobby_report_changelist")
