"""Chooses the language of each request, and has the page on which a person chooses theirs.

A person's own choice comes first, then their browser's, and then the site's.
"""

from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.cache import patch_vary_headers

from chessdada.live.process.database import DATABASE_ERRORS
from chessdada.players.models import Player
from chessdada.web import languages
from chessdada.web.addresses import next_page
from chessdada.web.views import View

COOKIE = "language"  # It holds the choice of a visitor, who has no account to keep it in.


def in_the_viewers_language(view: View) -> View:
    """Make the middleware."""

    def middleware(request: HttpRequest) -> HttpResponse:
        language = _language_for(request)
        with translation.override(language):
            response = view(request)
        if response.get("Content-Type", "").startswith("text/html"):
            patch_vary_headers(response, ["Accept-Language"])
        return response

    return middleware


def _language_for(request: HttpRequest) -> str:
    """Return the language, and note a player's browser's for the emails and pushes they get."""
    of_browser = _in_cookie(request) or languages.accepted(
        request.headers.get("Accept-Language", "")
    )
    with suppress(*DATABASE_ERRORS):  # A page that needs no database must not fail here.
        if settings.SESSION_COOKIE_NAME in request.COOKIES and isinstance(request.user, Player):
            if "Accept-Language" in request.headers:
                request.user.note_browser_language(of_browser)
            return request.user.reading_language
    return of_browser or settings.SITE_LANGUAGE


def _in_cookie(request: HttpRequest) -> str:
    code = request.COOKIES.get(COOKIE, "")
    return code if languages.is_offered(code) else ""


def choose(request: HttpRequest) -> HttpResponse:
    player = request.user if isinstance(request.user, Player) else None
    if request.method != "POST":
        chosen = (player and player.language) or _in_cookie(request)
        context = {"languages": settings.LANGUAGES, "chosen": chosen}
        return render(request, "players/language.html", context)
    code = request.POST.get("language", "")
    code = code if languages.is_offered(code) else ""
    response = redirect(next_page(request))
    if player:
        Player.objects.filter(id=player.id).update(language=code)
    if code and not player:
        response.set_cookie(COOKIE, code, max_age=settings.SESSION_COOKIE_AGE, samesite="Lax")
    else:
        response.delete_cookie(COOKIE, samesite="Lax")
    return response
