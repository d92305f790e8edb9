"""What the apps' admin pages share."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.timezone import localtime

Record = TypeVar("Record", bound=Model)
View = TypeVar("View", bound=Callable[..., HttpResponseBase])


@dataclass(frozen=True)
class AdminPage:
    route: str
    name: str
    view: Callable[..., HttpResponseBase]
    permission: str
    menu: str


PAGES: list[AdminPage] = []


def admin_page(route: str, name: str, *, permission: str, menu: str = "") -> Callable[[View], View]:
    """Serve a view under `/admin/`, as `admin:name`, to staff who have a permission.

    A page with a `menu` label is listed in the admin's menu.
    """

    def register(view: View) -> View:
        PAGES.append(AdminPage(route, name, view, permission, menu))
        return view

    return register


def register_modules(package: str) -> None:
    """Import each module of an app's admin package, so that it registers its pages."""
    for module in iter_modules(import_module(package).__path__):
        import_module(f"{package}.{module.name}")


def render_admin(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    """For a template that extends `admin/page.html`."""
    return render(request, template, admin.site.each_context(request) | {"title": title} | context)


def admin_link(record: Model, text: object = None) -> str:
    url = reverse(
        f"admin:{record._meta.app_label}_{record._meta.model_name}_change", args=[record.pk]
    )
    return format_html('<a href="{}">{}</a>', url, text or record)


def note_in_history(admin_id: object, record: Model, what: str) -> None:
    """Add a line to the history on a record's admin page."""
    changed = type(record)._default_manager.filter(pk=record.pk)
    LogEntry.objects.log_actions(str(admin_id), changed, CHANGE, what)


def time_shown(at: datetime) -> str:
    return format_html('<span class="nowrap">{}</span>', f"{localtime(at):%Y-%m-%d %H:%M}")


class ReadOnlyAdmin(admin.ModelAdmin[Record]):
    """Nobody, a superuser included, adds, edits or deletes these."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Record | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Record | None = None) -> bool:
        return False
