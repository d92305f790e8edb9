"""Reads the period and the order that a group's table is asked for."""

from datetime import date, timedelta
from typing import NamedTuple

from django import forms
from django.http import HttpRequest

from chessdada.club.seasons.table import ORDERS
from chessdada.web.admin_lists import DayField
from chessdada.web.days import EARLIEST, site_date
from chessdada.words import gettext, gettext_lazy

USUAL_DAYS = 30
SHORTCUTS = {
    gettext_lazy("Last 7 days"): 7,
    gettext_lazy("Last 30 days"): USUAL_DAYS,
    gettext_lazy("Last 3 months"): 91,
    gettext_lazy("Last 12 months"): 365,
}


class Period(NamedTuple):
    since: date
    until: date
    fault: str  # why it is not the period that was asked for


class PeriodForm(forms.Form):
    since = DayField(required=False)
    until = DayField(required=False)


def period_of(request: HttpRequest) -> Period:
    """Return the period, which includes both of its days and ends today at the latest."""
    form, today = PeriodForm(request.GET), site_date()
    fault = (
        "" if form.is_valid() else gettext("A date could not be read, so the usual one is shown.")
    )
    until = max(min(form.cleaned_data.get("until") or today, today), EARLIEST)
    since = max(form.cleaned_data.get("since") or _first_of(USUAL_DAYS, until), EARLIEST)
    if since > until:
        since = _first_of(USUAL_DAYS, until)
        fault = gettext("That period would start after its end, so it starts earlier here.")
    return Period(since, until, fault)


def order_of(request: HttpRequest) -> str:
    return asked if (asked := request.GET.get("sort", "")) in ORDERS else "name"


def shortcuts() -> dict[str, date]:
    """Return the first days of the usual periods that end today, by their labels."""
    return {str(label): _first_of(days, site_date()) for label, days in SHORTCUTS.items()}


def _first_of(days: int, last: date) -> date:
    return last - timedelta(days=days - 1)
