"""Makes a new site's first admin, for whoever has the link that the server prints."""

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import get_language

from chessdada.club import audience
from chessdada.players import accounts
from chessdada.players.models import Player
from chessdada.refusal import Code, Refusal
from chessdada.words import gettext, gettext_lazy
from lobby.models import Room

FIRST_ROOMS = {"Main Hall": gettext_lazy("Main Hall"), "Casual Play": gettext_lazy("Casual Play")}


def is_needed() -> bool:
    return not Player.objects.filter(is_superuser=True).exists()


def link() -> str:
    """Return the path of the page that makes the admin. Only the site's secret key can give it."""
    return f"{reverse('first-admin')}?key={_key()}"


def is_the_key(key: str) -> bool:
    return constant_time_compare(key, _key())


def _key() -> str:
    return salted_hmac(__name__, "first admin", algorithm="sha256").hexdigest()[:24]


def create(club_name: str, name: str, password: str, email: str, answer: str, zone: str) -> Player:
    """Make the admin and store the club's first settings, unless it has an admin by now.

    The site, and the names of its rooms, take the language in which the admin is reading it.
    """
    admin = accounts.new_account(name, password, email)
    admin.is_staff = admin.is_superuser = True
    admin.set_password(password)
    with transaction.atomic():
        # This takes the lock that lets only one win.
        audience.change_settings(name=club_name, time_zone=zone, language=get_language())
        if not is_needed():
            raise Refusal(Code.FORBIDDEN, gettext("This site has an admin already. Sign in."))
        admin.save()
        audience.answer_if_unanswered(answer)
        for english, local in FIRST_ROOMS.items():
            Room.objects.filter(name=english).update(name=str(local))
    return admin
