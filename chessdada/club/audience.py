"""Asks and changes who the site is for, and closes a site that gets a roster before an answer."""

from typing import Any

from django import forms
from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils.html import format_html

from chessdada.club import admission
from chessdada.players.groups import authority
from chessdada.players.models import Audience, Club, Player, Token
from chessdada.words import gettext_lazy

_FOR_MEMBERS = dict.fromkeys(
    ("guests", "self_registration", "guest_chat", "strangers_read_chat"), False
)
_FOR_ANYONE = dict.fromkeys(_FOR_MEMBERS, True)
_FOR_CHILDREN = {"members_only": True, "phrases_only": True, "member_tokens": False}
_FOR_ADULTS = {switch: not value for switch, value in _FOR_CHILDREN.items()}
SWITCHES: dict[str, dict[str, bool]] = {
    Audience.SCHOOL: _FOR_MEMBERS | _FOR_CHILDREN,
    Audience.CLUB: _FOR_MEMBERS | _FOR_ADULTS,
    Audience.PUBLIC: _FOR_ANYONE | _FOR_ADULTS,
}
MEANINGS = {
    Audience.SCHOOL: gettext_lazy(
        "Strangers see nothing. Organisers make the accounts, and chat has only ready-made "
        "phrases such as “Good game”."
    ),
    Audience.CLUB: gettext_lazy(
        "Strangers can see the members’ usernames, results and games, but cannot play or see the "
        "chat. Organisers make the accounts."
    ),
    Audience.PUBLIC: gettext_lazy("Anyone can watch, register, play and chat with your members."),
}
CLOSED_UNASKED = (
    "The site is closed to strangers, because it has imported members and nobody has said who it "
    "is for. To open it, an admin answers that in Site settings, or you can start the server with "
    "CHESSDADA_AUDIENCE set to club or public. For children, the answer is school."
)


def question(**options: Any) -> forms.ChoiceField:
    """Return the form field that asks who the site is for, with no answer chosen."""
    answer = "<span><strong>{}</strong><br><small>{}</small></span>"
    return forms.ChoiceField(
        label=gettext_lazy("Who is this site for?"),
        choices=lambda: [
            (each.value, format_html(answer, each.label, MEANINGS[each])) for each in Audience
        ],
        widget=forms.RadioSelect,
        error_messages={"required": gettext_lazy("Choose who the site is for.")},
        **options,
    )


@transaction.atomic
def change_settings(**changes: Any) -> int:
    """Change some of the site's settings, and return how many people that has shut out.

    An `audience` sets its switches, apart from any that are among the changes too.
    """
    club, before = Club.lock(), Club.current()
    for name, value in (SWITCHES.get(changes.get("audience", ""), {}) | changes).items():
        setattr(club, name, value)
    club.closed_unasked &= club.members_only and not club.audience
    shut_out = 0
    if club.admits_registering:
        admission.let_everyone_back()
        club.awaits_review = False
    elif club.members_only > before.members_only or club.audience != before.audience:
        shut_out = admission.shut_out(admission.self_registered())
        club.awaits_review |= shut_out > 0
    club.save()
    if before.member_tokens and not club.member_tokens:
        _revoke_members_tokens()
    return shut_out


@transaction.atomic
def answer_if_unanswered(audience: str) -> int:
    """Give the answer, if there is one and the site has none. Return how many that shut out."""
    return change_settings(audience=audience) if audience and not Club.lock().audience else 0


@transaction.atomic
def prepare_for_a_roster() -> None:
    """Close the site unless someone has said who it is for, since a roster may list children."""
    answer_if_unanswered(settings.AUDIENCE)
    club = Club.lock()
    if not (club.audience or club.members_only):
        change_settings(members_only=True, closed_unasked=True)


def closing_notice() -> str:
    """Return what the operator should know of a site that closed by itself, or an empty text."""
    if not Club.current().closed_unasked:
        return ""
    count = Player.objects.filter(shut_out=True).count()
    out = f" Self-registered accounts that are out until an admin keeps them: {count:,}."
    return CLOSED_UNASKED + (out if count else "")


def _revoke_members_tokens() -> None:
    """Revoke personal tokens, but not those of organisers, or of a bot that is in no group."""
    personal = Token.objects.exclude(scope_names="")
    holders = Player.objects.filter(id__in=personal.values("player")).exclude(
        Q(id__in=authority.with_a_role()) | Q(bot=True, memberships=None)
    )
    for player in list(holders):
        personal.filter(player=player).delete()
        player.revoke()
