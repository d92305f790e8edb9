"""The types and functions that the apps' admin pages share."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.timezone import localtime

Record = TypeVar("Record", bound=Model)


@dataclass(frozen=True)
class AdminPage:
    """A view that is served under `/admin/`, as `admin:name`, to staff who have a permission."""

    route: str
    name: str
    view: Callable[..., HttpResponseBase]
    permission: str


def render_admin(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    """Answer an `AdminPage` with a template that extends `admin/base_site.html`.

    The response is rendered later, once the admin site has added its context.
    """
    return TemplateResponse(request, template, {"title": title} | context)


def admin_link(record: Model, text: object = None) -> str:
    """Return an HTML link to a record's admin page."""
    url = reverse(
        f"admin:{record._meta.app_label}_{record._meta.model_name}_change", args=[record.pk]
    )
    return format_html('<a href="{}">{}</a>', url, text or record)


def note_in_history(admin_id: object, record: Model, what: str) -> None:
    """Add a line to the history on a record's admin page."""
    changed = type(record)._default_manager.filter(pk=record.pk)
    LogEntry.objects.log_actions(str(admin_id), changed, CHANGE, what)


def history_of(record: Model) -> QuerySet[LogEntry]:
    """Return the history on a record's admin page. Each line has the record's name at the time."""
    kind = ContentType.objects.get_for_model(record)
    return LogEntry.objects.filter(content_type=kind, object_id=str(record.pk))


def format_time(at: datetime) -> str:
    """Return a time as HTML that does not wrap, to the minute and in the viewer's time zone."""
    return format_html(
        '<span class="nowrap">{}</span>', date_format(localtime(at), "SHORT_DATETIME_FORMAT")
    )


class ReadOnlyAdmin(admin.ModelAdmin[Record]):
    """A model admin in which nobody, not even a superuser, can add, edit or delete."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Record | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Record | None = None) -> bool:
        return False
