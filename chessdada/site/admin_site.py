"""The admin site's class, which adds a dashboard and our own pages to Django's."""

from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path

from chessdada.refusal import Refusal
from chessdada.site.admin import dashboard
from chessdada.web.admin import AdminPage, render_admin
from chessdada.words import gettext, gettext_lazy


class AdminSite(admin.AdminSite):
    """An admin site that serves `pages` as well as the models that are registered with it."""

    enable_nav_sidebar = False
    index_title = gettext_lazy("Dashboard")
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
        """Wrap a page's view, to check its permission and to give it the admin's context.

        A `Refusal` that the view raises becomes a page that gives its cause.
        """

        @permission_required(page.permission, raise_exception=True)
        def view(request: HttpRequest, **parameters: Any) -> Any:
            try:
                response = page.view(request, **parameters)
            except Refusal as refusal:
                title = gettext("Nothing was changed")
                response = render_admin(request, "admin/refused.html", title, cause=refusal.message)
                response.status_code = 403
            if isinstance(response, TemplateResponse):
                response.context_data = self.each_context(request) | (response.context_data or {})
            return response

        return self.admin_view(view)

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        """Lead to the dashboard, since the club's menu takes the place of an app's own list."""
        return redirect("admin:index")
