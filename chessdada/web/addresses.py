"""Builds links, and checks where links and redirects lead."""

from urllib.parse import quote, urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme


def path_to(section: str, key: str) -> str:
    """Return a path such as `/players/Ada`.

    `reverse` is slow in a long list, and would make a command load every page of the site.
    """
    return f"/{section}/{quote(key, safe='')}"


def absolute(request: HttpRequest, path: str) -> str:
    """Return a path's full URL, on the site's public address if it has one."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def is_local(link: str) -> bool:
    """Return whether a link has a local address, which no other computer could follow."""
    return urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def next_page(request: HttpRequest) -> str:
    """Return the page that a form asks to go to next if it is one of ours, or else `/`."""
    wanted = request.POST.get("next") or request.GET.get("next") or ""
    ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    return wanted if ours else "/"
