"""The boosting report. It shows evidence and changes nothing."""

from datetime import timedelta

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from chessdada.db.engines import snapshot
from chessdada.fair_play import boosting, boosting_cases
from chessdada.fair_play.admin.engine_use import queue_state
from chessdada.web.admin import render_admin
from chessdada.words import gettext, gettext_lazy

MAX_DAYS = 366
CASES_PER_PAGE = 10


class PeriodForm(forms.Form):
    """Asks how many days the report looks back."""

    days = forms.IntegerField(
        min_value=1,
        max_value=MAX_DAYS,
        error_messages=dict.fromkeys(
            ("required", "invalid", "min_value", "max_value"),
            gettext_lazy(
                "The period is a whole number of days, from 1 to %(max_days)s.", max_days=MAX_DAYS
            ),
        ),
    )


def report(request: HttpRequest) -> HttpResponse:
    """Show a page of the suspicious cases in a period, each with its evidence."""
    period = PeriodForm({"days": request.GET.get("days", boosting_cases.USUAL_DAYS)})
    page, cases = None, []
    if period.is_valid():
        since = timezone.now() - timedelta(period.cleaned_data["days"])
        with snapshot():
            findings = boosting.find(boosting_cases.records(since))
            page = Paginator(findings, CASES_PER_PAGE).get_page(request.GET.get("page"))
            cases = [boosting_cases.case_for(finding) for finding in page]
    return render_admin(
        request,
        "admin/fair_play/boosting.html",
        gettext("Boosting report"),
        **queue_state(),
        period=period,
        page=page,
        cases=cases,
        short_moves=boosting.SHORT_MOVES,
        new_games=boosting.NEW_GAMES,
    )
