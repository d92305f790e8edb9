"""The admin's frame: its menu, and the pages that apps add to Django's own."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path, reverse

from chessdada.players.models import Club
from chessdada.web.admin import PAGES

# The menu's headings, each with its models and pages in order. Anything else goes under the last.
MENU = {
    "Ratings": ("player", "game", "entry", "boosting"),
    "Conduct": ("report", "line"),
    "The club": ("roster", "room", "club", "group", "accessattempt"),
}


class AdminSite(admin.AdminSite):
    index_title = "Dashboard"
    index_template = "admin/site/dashboard.html"

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        from chessdada.site.admin import dashboard  # It registers with this site.

        shown = dashboard.figures() if request.user.has_perm("ratings.view_entry") else {}
        return super().index(request, shown)

    def get_urls(self) -> list[URLPattern | URLResolver]:
        ours: list[URLPattern | URLResolver] = []
        for page in PAGES:
            guarded = permission_required(page.permission, raise_exception=True)(page.view)
            ours.append(path(page.route, self.admin_view(guarded), name=page.name))
        return ours + super().get_urls()

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        heading = f"{Club.current()} admin"
        return super().each_context(request) | {"site_header": heading, "site_title": heading}

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """Grouped by what an admin comes to do, and not by the app that it lives in."""
        apps = super().get_app_list(request, app_label)
        if app_label:
            return apps
        links = {model["object_name"].lower(): model for app in apps for model in app["models"]}
        for page in PAGES:
            if page.menu and request.user.has_perm(page.permission):
                url = reverse(f"admin:{page.name}")
                links[page.name] = {"name": page.menu, "object_name": page.name, "admin_url": url}
        groups = {
            heading: [links.pop(name) for name in names if name in links]
            for heading, names in MENU.items()
        }
        groups[next(reversed(MENU))] += links.values()
        return [
            {"name": heading, "app_label": f"menu-{number}", "app_url": "#", "models": models}
            for number, (heading, models) in enumerate(groups.items())
            if models
        ]
