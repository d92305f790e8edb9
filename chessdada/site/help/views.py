"""The list of Help pages and each page in it. Anyone may read them, also on a closed site."""

from typing import TYPE_CHECKING

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from chessdada.site.help import source

if TYPE_CHECKING:
    from chessdada.site.help.rendering import Page


def contents(request: HttpRequest) -> HttpResponse:
    sections = [(label, list(map(_page, names))) for label, names in source.SECTIONS.items()]
    return render(request, "site/help/contents.html", {"sections": sections})


def page(request: HttpRequest, name: str) -> HttpResponse:
    for label, names in source.SECTIONS.items():
        if name in names:
            context = {"page": _page(name), "section": label, "pages": list(map(_page, names))}
            return render(request, "site/help/page.html", context)
    raise Http404


def _page(name: str) -> "Page":
    from chessdada.site.help import rendering  # Markdown is slow to load, and few pages need it.

    return rendering.page(name)
