"""Admin lists for very large tables, which are filtered by a form and never counted whole."""

from datetime import timedelta
from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from chessdada.web import days
from chessdada.web.admin import ReadOnlyAdmin, Record
from chessdada.words import pgettext_lazy

PAGES_COUNTED_AHEAD = 10


class DayField(forms.DateField):
    """A date field that uses the browser's date picker."""

    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")

    def __init__(self, **options: Any) -> None:
        super().__init__(input_formats=["%Y-%m-%d"], **options)


class FilterForm(forms.Form):
    """The filters above a long list. Every field is optional.

    A subclass adds fields, implements `narrow`, and names in `dated_by` the model's field that the
    From and To dates apply to.
    """

    dated_by: ClassVar[str]
    since = DayField(label=pgettext_lazy("a period", "From"))
    until = DayField(label=pgettext_lazy("a period", "To"))

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.GET, label_suffix="")
        for name in ("since", "until"):
            self.fields[name] = self.fields.pop(name)  # They go last.
        for field in self.fields.values():
            field.required = False

    def narrow(self, rows: QuerySet[Any], **asked: Any) -> QuerySet[Any]:
        """Filter the rows by the subclass's own fields. `asked` has those that were filled in."""
        raise NotImplementedError

    def filtered(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        """Return the rows that match the form, or none if the form is invalid."""
        if not self.is_valid():
            return rows.none()
        asked = {name: each for name, each in self.cleaned_data.items() if each not in (None, "")}
        if since := asked.pop("since", None):
            rows = rows.filter(**{f"{self.dated_by}__gte": days.start_of(since)})
        if until := asked.pop("until", None):
            end = days.start_of(min(until, days.LATEST) + timedelta(days=1))
            rows = rows.filter(**{f"{self.dated_by}__lt": end})
        return self.narrow(rows, **asked)


class _FormFilter(admin.ListFilter):
    """Applies a model admin's `filter_form` as one of Django's list filters."""

    title = "form"

    def __init__(self, request: HttpRequest, params: Any, model: Any, model_admin: Any) -> None:
        super().__init__(request, params, model, model_admin)
        self.form: FilterForm = model_admin.filter_form(request)
        for name in self.form.fields:
            params.pop(name, None)

    def has_output(self) -> bool:
        return True

    def expected_parameters(self) -> list[str | None]:
        return list(self.form.fields)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return self.form.filtered(queryset)


class _CappedPaginator(Paginator[Any]):
    """A paginator that stops counting rows at `most`."""

    most = 0

    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return int(rows.order_by()[: self.most].count())


class LongListAdmin(ReadOnlyAdmin[Record]):
    """A read-only admin list with a filter form, which counts only a few pages ahead."""

    filter_form: type[FilterForm]
    change_list_template = "admin/long_list.html"
    list_filter = (_FormFilter,)
    list_per_page = list_max_show_all = 50
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    sortable_by = ()  # No index would serve the order.

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allow only the form's fields. Django would take any `field__lookup` from the URL."""
        return lookup in self.filter_form.base_fields

    def get_paginator(
        self, request: HttpRequest, queryset: QuerySet[Record], per_page: int, *_: Any, **__: Any
    ) -> Paginator[Record]:
        page = request.GET.get("p", "")
        paginator = _CappedPaginator(queryset, per_page)
        reached = int(page) if page.isdecimal() and len(page) < 9 else 1
        paginator.most = (reached - 1 + PAGES_COUNTED_AHEAD) * per_page
        return paginator
