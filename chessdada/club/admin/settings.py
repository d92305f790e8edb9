"""The admin's page for the site's settings, and the dashboard's panel about who can get in."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string

from chessdada.club import admission
from chessdada.club.audience import change_settings, question
from chessdada.players.groups.visibility import club_of
from chessdada.players.models import Club
from chessdada.web import time_zones
from chessdada.web.admin_editing import ChangesForm, EditingAdmin
from chessdada.words import gettext, gettext_lazy

HELP = {
    "members_only": gettext_lazy(
        "Nobody sees anything without signing in, and guests and registering are off. Those who "
        "registered themselves are shut out, unless you keep them on the next page."
    ),
    "real_names": gettext_lazy(
        "Admins and site organisers always see full names. A group’s organisers see those of its "
        "members."
    ),
    "guests": gettext_lazy(
        "If not, visitors can only watch. A guest may finish a game, but starts no other."
    ),
    "self_registration": gettext_lazy(
        "If not, admins make every account, one by one or from a roster."
    ),
    "phrases_only": gettext_lazy(
        "Players choose from a list, such as “Good game”, and cannot type."
    ),
    "strangers_read_chat": gettext_lazy("If not, guests cannot write in it either."),
    "member_tokens": gettext_lazy(
        "Tokens let programs play for someone. Turning this off revokes them, except those of "
        "organisers and of bots that are in no group."
    ),
}
NOW_OPEN = gettext_lazy(
    "The site is now open: any visitor can see your members’ usernames, and who is online. If "
    "they are children, close it again."
)


class SettingsForm(ChangesForm):
    audience = question(
        required=False,
        help_text=gettext_lazy(
            "Saving a new answer sets the switches below. You can still change each one."
        ),
    )

    language = forms.ChoiceField(
        label=gettext_lazy("Language"),
        choices=lambda: settings.LANGUAGES,
        help_text=(
            gettext_lazy(
                "Each person sees the site in their own language. This one is used if theirs is "
                "not available, or not known yet."
            )
        ),
    )

    time_zone = forms.ChoiceField(
        label=gettext_lazy("Time zone"),
        required=False,
        choices=lambda: [
            ("", gettext("Not chosen (UTC)")),
            *((each, each.replace("_", " ")) for each in sorted(time_zones.known())),
        ],
        help_text=(
            gettext_lazy(
                "The club’s days begin at midnight there. Each person sees times in their own zone."
            )
        ),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if settings.TIME_ZONE_IS_FIXED and (zone := self.fields.get("time_zone")):
            zone.disabled, self.initial["time_zone"] = True, settings.TIME_ZONE
            zone.help_text = gettext("It is set on the server itself, in CHESSDADA_TIME_ZONE.")

    def clean_audience(self) -> str:
        return str(self.cleaned_data["audience"] or self.instance.audience)


class ClubAdmin(EditingAdmin[Club]):
    """Shows the one row of settings in place of a list. It cannot be added or deleted."""

    form = SettingsForm
    change_form_template = "admin/club/settings.html"
    fieldsets = (
        (None, {"fields": ("name", "language", "time_zone", "audience")}),
        (
            gettext_lazy("Who gets in"),
            {
                "fields": (
                    "members_only",
                    "guests",
                    "self_registration",
                    "member_tokens",
                    "real_names",
                )
            },
        ),
        (
            gettext_lazy("Chat"),
            {"fields": ("chat", "phrases_only", "strangers_read_chat", "guest_chat")},
        ),
    )

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        page = {
            "title": gettext("Site settings"),
            "subtitle": None,
            "show_save_and_continue": False,
        }
        return self.change_view(request, "1", extra_context=page)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Club:
        return Club.current()  # Its row is made when it is first saved.

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return super().get_form(request, *args, help_texts=HELP, **kwargs)

    def save_model(self, request: HttpRequest, obj: Club, form: Any, change: bool) -> None:
        was_closed = Club.current().members_only
        vars(request)["has_shut_out"] = change_settings(**form.cleaned_data)
        if was_closed and not Club.current().members_only:
            messages.warning(request, NOW_OPEN)

    def response_change(self, request: HttpRequest, obj: Club) -> HttpResponse:
        if not vars(request)["has_shut_out"]:
            return super().response_change(request, obj)
        messages.success(request, gettext("The settings are saved."))
        return redirect("self-registered")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Club | None = None) -> bool:
        return False


def panel(request: HttpRequest) -> str:
    """Ask who the site is for until that is answered, and point to those who are to be reviewed."""
    context = {"self_registered": admission.to_review(club_of(request))}
    return render_to_string("admin/club/audience_panel.html", context, request)
