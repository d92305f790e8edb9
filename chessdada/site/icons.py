"""Serves the site's icons, and the manifest that lets a phone install it."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.templatetags.static import static
from django.utils.cache import patch_cache_control

from chessdada.players.groups.visibility import club_of
from chessdada.players.models import INSTALLED_ICON_SIZES, Logo

PAPER, ACCENT = "#f5efe3", "#2f5d46"  # as in tokens.css
YEAR_SECONDS = 365 * 24 * 60 * 60


def logo(request: HttpRequest, version: str, size: int) -> HttpResponse:
    if version != club_of(request).logo_version:
        raise Http404
    response = HttpResponse(bytes(get_object_or_404(Logo, size=size).png), "image/png")
    patch_cache_control(response, max_age=YEAR_SECONDS, immutable=True)
    return response


def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("site/icon.svg"))


def manifest(request: HttpRequest) -> HttpResponse:
    club = club_of(request)
    icons = [
        {"src": club.icon_url(size), "sizes": f"{size}x{size}", "type": "image/png"}
        for size in INSTALLED_ICON_SIZES
    ]
    app = {"name": club.name, "start_url": "/", "display": "standalone", "icons": icons}
    colors = {"background_color": PAPER, "theme_color": ACCENT}
    return JsonResponse(app | colors, content_type="application/manifest+json")
