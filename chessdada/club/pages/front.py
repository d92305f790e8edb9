"""The page where an organiser of the whole site sets the lobby's notice and the club's logo."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from chessdada.club import audience, uploads
from chessdada.club.pages.guard import for_organisers
from chessdada.players.groups import authority
from chessdada.players.groups.visibility import club_of
from chessdada.players.site_settings import logo
from chessdada.refusal import BadMessage
from chessdada.web.viewer import Viewer
from chessdada.words import gettext

MAX_NOTICE = 600


class NoticeField(forms.CharField):
    def to_python(self, value: str | None) -> str:
        """Count a line break as one character, as the browser did."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


@for_organisers()
def edit(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    authority.check_site_organiser(viewer)
    if request.method == "POST":
        try:
            messages.success(request, _save(request))
            return redirect(request.path)
        except BadMessage as refusal:
            messages.error(request, refusal.message)
        except forms.ValidationError as error:
            messages.error(request, error.messages[0])
    context = {
        "notice": request.POST.get("notice", club_of(request).notice),
        "max_notice": MAX_NOTICE,
        "max_bytes": uploads.MAX_FILE_BYTES,
    }
    return render(request, "club/front.html", context)


def _save(request: HttpRequest) -> str:
    """Do what the page's form asks, and return the words that confirm it."""
    if "notice" in request.POST:
        notice = NoticeField(max_length=MAX_NOTICE, required=False).clean(request.POST["notice"])
        audience.change_settings(notice=notice)
        return (
            gettext("The notice is in the lobby.")
            if notice
            else gettext("The lobby has no notice now.")
        )
    if "remove" in request.POST:
        logo.replace(None)
        return gettext("The logo is removed.")
    if not (file := request.FILES.get("logo")):
        raise BadMessage(gettext("Choose a picture first."))
    logo.replace(file.open())
    return gettext("The logo is saved.")
