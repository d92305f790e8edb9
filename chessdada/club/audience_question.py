"""The form field that asks who the site is for, wherever that is asked."""

from typing import Any

from django import forms
from django.utils.html import format_html

from chessdada.players.models import Audience

MEANINGS = {
    Audience.SCHOOL: "Strangers see nothing. Organisers make the accounts, and chat has only "
    "ready-made phrases such as “Good game”.",
    Audience.CLUB: "Strangers can see the members’ sign-in names, results and games, but cannot "
    "play or see the chat. Organisers make the accounts.",
    Audience.PUBLIC: "Anyone can watch, register, play and chat with your members.",
}


def field(**options: Any) -> forms.ChoiceField:
    """Return the question, with no answer chosen."""
    answer = "<span><strong>{}</strong><br><small>{}</small></span>"
    return forms.ChoiceField(
        label="Who is this site for?",
        choices=[
            (each.value, format_html(answer, each.label, MEANINGS[each])) for each in Audience
        ],
        widget=forms.RadioSelect,
        error_messages={"required": "Choose who the site is for."},
        **options,
    )
