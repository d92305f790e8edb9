"""The admin site's class, which adds a dashboard, a menu and our own pages to Django's."""

from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponseBase
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path, reverse

from chessdada.players.models import Club
from chessdada.refusal import Refusal
from chessdada.site.admin import dashboard
from chessdada.web.admin import AdminPage, render_admin

# The menu's headings, each with its models and pages in order. Anything else goes under the last.
MENU = {
    "Ratings": ("player", "game", "entry", "pool"),
    "Conduct": ("report", "line", "engine-use", "boosting"),
    "The club": ("organise", "roster", "room", "club", "group", "accessattempt"),
}


class AdminSite(admin.AdminSite):
    """An admin site that serves `pages` as well as the models that are registered with it."""

    index_title = "Dashboard"
    index_template = "admin/site/dashboard.html"

    def __init__(
        self, pages: Sequence[AdminPage] = (), panels: Sequence[Callable[[HttpRequest], str]] = ()
    ) -> None:
        """Each of `panels` returns some HTML for the dashboard, which may be empty."""
        super().__init__()
        self.pages = pages
        self.panels = panels

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        shown = dashboard.figures() if request.user.has_perm("ratings.view_entry") else {}
        return super().index(request, shown | {"panels": [draw(request) for draw in self.panels]})

    def get_urls(self) -> list[URLPattern | URLResolver]:
        ours = [path(page.route, self._view_of(page), name=page.name) for page in self.pages]
        return [*ours, *super().get_urls()]

    def _view_of(self, page: AdminPage) -> Callable[..., HttpResponseBase]:
        """Wrap a page's view, to check its permission and to give it the heading and the menu.

        A `Refusal` that the view raises becomes a page that gives its cause.
        """

        @permission_required(page.permission, raise_exception=True)
        def view(request: HttpRequest, **parameters: Any) -> Any:
            try:
                response = page.view(request, **parameters)
            except Refusal as refusal:
                title = "Nothing was changed"
                response = render_admin(request, "admin/refused.html", title, cause=refusal.message)
                response.status_code = 403
            if isinstance(response, TemplateResponse):
                response.context_data = self.each_context(request) | (response.context_data or {})
            return response

        return self.admin_view(view)

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        heading = f"{Club.current()} admin"
        return super().each_context(request) | {"site_header": heading, "site_title": heading}

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """Return the menu, grouped by task as in `MENU` and not by app."""
        apps = super().get_app_list(request, app_label)
        if app_label:
            return apps
        links = {model["object_name"].lower(): model for app in apps for model in app["models"]}
        for page in self.pages:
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
