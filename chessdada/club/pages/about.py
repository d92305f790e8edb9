"""The page that says who runs the site and what it stores, which anyone may read."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from chessdada.club.models import AboutPage
from chessdada.club.pages.front import NoticeField
from chessdada.db import kept_backups
from chessdada.players.groups.visibility import club_of
from chessdada.players.models import Club
from chessdada.web import previews
from chessdada.web.admin import render_admin
from chessdada.words import gettext, gettext_lazy

MAX_LENGTH = 10_000  # Even in Cyrillic or Greek letters, this fits in a request.


class AboutForm(forms.Form):
    about = NoticeField(
        label=gettext_lazy("The page’s text"),
        max_length=MAX_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 28}),
    )


def page(request: HttpRequest) -> HttpResponse:
    from markdown_it import MarkdownIt  # It is slow to load, and only this page needs it.

    markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).disable("image")
    parts = (AboutPage.written() or _what_is_stored(), _who_sees_it(club_of(request)))
    text = "".join(map(markdown.render, parts))
    return render(request, "club/about.html", {"text": SafeString(text)})


def edit(request: HttpRequest) -> HttpResponse:
    written = AboutPage.written()
    previewed = previews.fingerprint(written)
    initial = {"about": written or _first_draft(club_of(request))}
    if (form := AboutForm(request.POST or None, initial=initial)).is_valid():
        typed = form.cleaned_data["about"]
        if previews.posted(request) == previewed or typed == written:
            AboutPage.objects.update_or_create(id=1, defaults={"text": typed})
            messages.success(request, gettext("The page is saved."))
            return redirect("about")
        form.add_error(
            None, gettext("Someone has changed the page meanwhile. Save again to replace it.")
        )
    context = {"form": form, "previewed": previewed}
    return render_admin(request, "admin/club/about.html", gettext("Contact and privacy"), **context)


def _first_draft(club: Club) -> str:
    heading, address, email = gettext("Who runs this site"), gettext("Address:"), gettext("Email:")
    return f"## {heading}\n\n{club.name}\n{address}\n{email}\n\n{_what_is_stored()}"


def _what_is_stored() -> str:
    weeks = kept_backups.DAILY // 7 + kept_backups.WEEKLY
    return render_to_string("club/what_is_stored.md", {"backup_weeks": weeks}).strip()


def _who_sees_it(club: Club) -> str:
    """Return the part that follows the site's settings. It is never stored, so it stays true."""
    sends = {"sends_email": settings.SENDS_EMAIL, "sends_pushes": bool(settings.PUSH_HOSTS)}
    return render_to_string("club/who_sees_it.md", {"club": club, **sends})
