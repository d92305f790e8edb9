"""Keeps everyone but members from the pages and routes of a closed site.

A page or a route is closed unless it is named here.
"""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin

from chessdada.live.process.database import DATABASE_ERRORS
from chessdada.live.process.serving import process_of
from chessdada.players.groups.visibility import club_of, viewer_of
from chessdada.refusal import NotSignedIn
from lobby import access

ALWAYS_OPEN = {
    *("sign-in", "sign-out", "api:sign_in", "api:sign_out", "admin:login", "first-admin"),
    *("password-forgot", "password-reset-sent", "password-reset", "password-changed"),
    *("confirm-email", "stop-emails", "about", "help", "help-page", "language", "arrival"),
    "own-data",  # Someone who is shut out may still download theirs.
    *("favicon", "logo", "manifest", "metrics", "service-worker"),
    "tournament-calendar",  # It takes a member's key in place of a sign-in.
    # A browser would not show the sign-in page in a frame, so these say why they are empty.
    *("rating-list-embed", "series-embed"),
}
# A guest who is finishing a game may reach these, with that game's id.
ABOUT_ONE_GAME = {"game", "api:game", "api:stakes"}


class ClosedSiteMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: object, args: object, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        name = request.resolver_match and request.resolver_match.view_name
        if name in ALWAYS_OPEN or not _is_closed(request):
            return None
        try:
            viewer = access.with_last_game(viewer_of(request))
            viewer.check_may_enter(kwargs["id"] if name in ABOUT_ONE_GAME else None)
        except NotSignedIn as refusal:
            if request.path.startswith("/api/"):
                return JsonResponse({"code": refusal.code, "message": refusal.message}, status=401)
            return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")
        return None


def _is_closed(request: HttpRequest) -> bool:
    try:
        return club_of(request).members_only
    except DATABASE_ERRORS:  # An open site's pages that need no database still work.
        return process_of(request)[access.AccessWatcher].members_only
